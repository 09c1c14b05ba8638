"""What `rasa run actions` loads."""

import os

import rasa_cqg.bot.actions  # noqa: F401  Importing the actions registers them.

# The action server has no authentication, and would otherwise listen on every interface.
os.environ.setdefault("SANIC_HOST", "127.0.0.1")
