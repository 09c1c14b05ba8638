"""The pattern network and the sets of question patterns that it picks from."""
