"""Where each token stands: in the text, and against the evidence and words of earlier turns."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

# A distance is given at each of these scales, from "which side" to "how far, roughly".
_TOKEN_SCALES = (1.0, 8.0, 24.0, 64.0, 200.0)
_SENTENCE_SCALES = (1.0, 2.0, 5.0)
_TURN_SCALES = (1.0, 2.0, 4.0, 8.0, 20.0)
_LANDMARKS = 8


def feature_count(turns: int) -> int:
    distances = _LANDMARKS * len(_TOKEN_SCALES) + 3 * len(_SENTENCE_SCALES)
    marks = 3 * turns + 2
    return distances + 2 * marks + 3 + len(_TURN_SCALES) + 5


def token_features(batch: Mapping[str, Tensor], turns: int) -> Tensor:
    """(batch, tokens, features). `turns` is how many earlier turns are told apart."""
    tokens, starts, ends = batch["tokens"], batch["evidence_starts"], batch["evidence_ends"]
    positions = torch.arange(tokens.size(1), device=tokens.device).expand_as(tokens)
    at, length = positions[..., None], batch["chunk_ends"].amax(1, keepdim=True)

    in_evidence = ((starts[:, None] <= at) & (at < ends[:, None])).float()
    times_used = _scaled(in_evidence.sum(-1, keepdim=True), (1.0, 3.0))
    said = _said_in_history(batch, turns)
    marks = torch.cat([in_evidence[..., :turns], times_used, said], -1)

    furthest = ends.amax(1, keepdim=True)
    last_answer = (positions * in_evidence[..., 0] * said[..., 0]).amax(1, keepdim=True).long()
    last_answer = torch.where(last_answer > 0, last_answer + 1, ends[:, :1])
    landmarks = torch.cat(
        [starts[:, :2], ends[:, :2], last_answer, furthest, length, 0 * length], 1
    )
    sentences = _sentence_numbers(positions, batch["sentence_starts"])
    landmark_sentences = _sentence_numbers(
        torch.cat([starts[:, :1], ends[:, :1] - 1, furthest - 1], 1), batch["sentence_starts"]
    )
    return torch.cat(
        [
            _scaled(at - landmarks[:, None], _TOKEN_SCALES),
            _scaled(sentences[..., None] - landmark_sentences[:, None], _SENTENCE_SCALES),
            marks,
            _sentence_features(batch, sentences, at, marks),
            at / length[..., None],
            _dialogue_features(batch, length)[:, None].expand(-1, tokens.size(1), -1),
        ],
        -1,
    )


def _scaled(values: Tensor, scales: tuple[float, ...]) -> Tensor:
    values = values.float()
    return torch.cat([values / scale for scale in scales], -1).clamp(-1, 1)


def _sentence_numbers(positions: Tensor, sentence_starts: Tensor) -> Tensor:
    starts = sentence_starts[:, None]
    return ((starts > 0) & (starts <= positions[..., None])).sum(-1)


def _said_in_history(batch: Mapping[str, Tensor], turns: int) -> Tensor:
    """For each recent answer and question, the latest first, whether it holds the token."""
    same = batch["tokens"][..., None] == batch["history"][:, None]
    parts = nn.functional.one_hot(batch["history_parts"], 2 * turns + 1)[..., 1:]
    return (same.float() @ parts.float()).clamp(max=1)


def _sentence_features(
    batch: Mapping[str, Tensor], sentences: Tensor, at: Tensor, marks: Tensor
) -> Tensor:
    """The mean marks of the token's sentence, that sentence's length, and the place in it."""
    numbers = torch.arange(batch["sentence_starts"].size(1) + 1, device=at.device)
    member = ((sentences[..., None] == numbers) & (batch["tokens"] != 0)[..., None]).float()
    sizes = member.sum(1)[..., None]
    means = member.transpose(1, 2) @ torch.cat([at.float(), marks], -1) / sizes.clamp(min=1)
    own = member @ torch.cat([sizes, means], -1)
    size, middle = own[..., :1], own[..., 1:2]
    return torch.cat([own[..., 2:], _scaled(size, (50.0,)), _scaled(at - middle, (20.0,))], -1)


def _dialogue_features(batch: Mapping[str, Tensor], length: Tensor) -> Tensor:
    """The turn number, and how the asker moves: some walk through a text, others jump about."""
    starts, ends = batch["evidence_starts"], batch["evidence_ends"]
    is_step = ends[:, 1:] > 0
    steps = is_step.sum(1, keepdim=True).clamp(min=1)
    went_back = ((ends[:, :-1] <= starts[:, 1:]) & is_step).sum(1, keepdim=True) / steps
    stride = ((ends[:, :-1] - ends[:, 1:]).abs() * is_step).sum(1, keepdim=True) / steps
    lengths = torch.cat([ends.amax(1, keepdim=True), ends[:, :1], (ends - starts)[:, :1]], 1)
    turn = _scaled(batch["turn"], _TURN_SCALES)
    return torch.cat([turn, went_back, _scaled(stride, (100.0,)), lengths / length], 1)
