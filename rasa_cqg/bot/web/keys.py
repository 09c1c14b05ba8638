"""A browser holds a conversation's key. The store and the logs know only a hash of it."""

import hashlib
import secrets

_ID_PREFIX = "cqg-web-"


def new_key() -> str:
    return secrets.token_urlsafe(32)


def conversation_id(key: str) -> str:
    return _ID_PREFIX + _digest(key)


def is_web_conversation(sender: str) -> bool:
    # Some databases ignore case when they compare.
    return sender.strip().casefold().startswith(_ID_PREFIX)


def label(sender: str) -> str:
    """Tells conversations apart without being the id of any, which would open a REST one."""
    return f"c-{_digest(sender)[:8]}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
