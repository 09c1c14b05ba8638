"""Errors whose message is written for the person who will read it."""


class CqgError(Exception):
    """Names a cause that the user can act on. Never holds a passage or a reply."""


class TextError(CqgError):
    """A text or its file cannot be used."""


class ModelError(CqgError):
    """A model is missing, damaged or cannot be downloaded."""
