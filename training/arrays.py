"""Prepared examples: rows of integers, stored flat and served as padded batches."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch.nn.utils.rnn import pad_sequence

Example = Mapping[str, Sequence[int]]
Batch = dict[str, torch.Tensor]

# Batches are cut from pools of this many, sorted by length: little padding, yet a mixed order.
_BATCHES_PER_POOL = 50


class Examples:
    def __init__(self, tensors: dict[str, torch.Tensor]) -> None:
        """For each field, `<field>.values` holds all its rows and `<field>.ends` their bounds."""
        self._tensors = tensors
        self._fields = sorted(key.removesuffix(".ends") for key in tensors if key.endswith(".ends"))
        self._ends = {name: tensors[f"{name}.ends"].tolist() for name in self._fields}

    @classmethod
    def collect(cls, examples: Iterable[Example]) -> "Examples":
        columns: dict[str, list[int]] = defaultdict(list)
        for example in examples:
            for name, row in example.items():
                values = columns[f"{name}.values"]
                values.extend(row)
                columns.setdefault(f"{name}.ends", [0]).append(len(values))
        return cls({key: torch.tensor(row, dtype=torch.int32) for key, row in columns.items()})

    @classmethod
    def load(cls, path: Path) -> "Examples":
        return cls(load_file(path))

    def save(self, path: Path) -> None:
        save_file(self._tensors, path.with_suffix(".part"))
        path.with_suffix(".part").replace(path)

    def __len__(self) -> int:
        return len(self._ends[self._fields[0]]) - 1 if self._fields else 0

    def batch(self, rows: Sequence[int]) -> Batch:
        """Each field as (rows, longest), padded with zeros."""
        batch = {}
        for name, ends in self._ends.items():
            values = self._tensors[f"{name}.values"]
            unpadded = [values[ends[row] : ends[row + 1]] for row in rows]
            batch[name] = pad_sequence(unpadded, batch_first=True).long()
        return batch

    def shuffled_batches(
        self, size: int, *, seed: int, limit: int | None = None
    ) -> list[list[int]]:
        """The row numbers of one pass over the examples, or over `limit` random ones."""
        generator = torch.Generator().manual_seed(seed)
        rows = torch.randperm(len(self), generator=generator)[:limit]
        lengths = torch.stack([self._tensors[f"{name}.ends"].diff() for name in self._fields]).sum(
            0
        )
        batches = [
            batch.tolist()
            for pool in rows.split(size * _BATCHES_PER_POOL)
            for batch in pool[lengths[pool].argsort(stable=True)].split(size)
        ]
        return [batches[index] for index in torch.randperm(len(batches), generator=generator)]
