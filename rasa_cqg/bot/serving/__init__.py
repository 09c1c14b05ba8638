"""A turn in Rasa's server, on any channel: applied once, and answered only when it is saved."""
