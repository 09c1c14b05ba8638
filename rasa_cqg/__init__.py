"""Follow-up questions about any text, as a Rasa plugin and bot."""
