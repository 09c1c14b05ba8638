"""The focus network: where in the passage the next question is."""
