"""What an encoder hands to the decoder."""

from typing import NamedTuple

from torch import Tensor


class HistoryWords(NamedTuple):
    states: Tensor
    """(batch, pairs, words, size)"""
    mask: Tensor
    """(batch, pairs, words)"""


class Memory(NamedTuple):
    tokens: Tensor
    """(batch, length): all that can be attended to and copied. Padding may lie anywhere."""
    preceding: Tensor
    """(batch, length): the token before each in its own text, or padding."""
    states: Tensor
    """(batch, length, size)"""
    keys: Tensor
    """(batch, length, size): a token's attention score is its key times the decoder's state."""
    summary: Tensor
    """(batch, size): starts the decoder, and joins each of its inputs."""
    history: HistoryWords | None = None
