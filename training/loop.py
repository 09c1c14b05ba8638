"""The one training loop. A model takes a batch and returns its mean loss."""

import itertools
import math
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import torch
from accelerate import Accelerator
from accelerate.utils import broadcast, send_to_device
from torch import nn
from tqdm import tqdm

from training.arrays import Examples
from training.checkpoints import Progress, load_checkpoint, save_checkpoint
from training.errors import TrainingError
from training.run_file import Schedule


def make_accelerator() -> Accelerator:
    """CUDA when present, and bfloat16 where the hardware has it: emulated, it is slower."""
    if torch.cuda.is_available():
        has_bfloat16 = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        has_bfloat16 = torch.cpu._is_avx512_bf16_supported()
    return Accelerator(
        mixed_precision="bf16" if has_bfloat16 else "no", cpu=not torch.cuda.is_available()
    )


def learning_rate_at(schedule: Schedule, seconds: float) -> float:
    """Up, then down to zero, by the clock: the budget is in minutes on any hardware."""
    share = seconds / (60 * schedule.budget_minutes)
    rising = share / schedule.warmup_share if schedule.warmup_share else 1.0
    return schedule.learning_rate * max(0.0, min(max(rising, 0.01), 1 - share))


class Trainer:
    def __init__(
        self,
        model: nn.Module,
        schedule: Schedule,
        accelerator: Accelerator,
        *,
        checkpoint: Path,
        progress: Progress,
    ) -> None:
        """Starts from `checkpoint` if it exists, otherwise from `model` and `progress`."""
        self.schedule, self.accelerator, self.checkpoint = schedule, accelerator, checkpoint
        self.model = model.to(accelerator.device)
        self.weights = [weight for weight in model.parameters() if weight.requires_grad]
        optimizer = torch.optim.AdamW(self.weights, weight_decay=schedule.weight_decay, fused=True)
        if checkpoint.exists():
            progress = load_checkpoint(checkpoint, model, optimizer)
            accelerator.print(f"Resuming after {progress.seconds / 60:.1f} minutes of training.")
        self.progress = progress
        self.parallel_model, self.optimizer = accelerator.prepare(model, optimizer)

    def run(
        self,
        training: Examples,
        held_out: Examples,
        *,
        on_best: Callable[[Progress], None],
        stage_minutes: float = math.inf,
    ) -> None:
        """Trains until the budget or stage ends. Calls `on_best` when held-out loss improves."""
        schedule, progress = self.schedule, self.progress
        end = min(60 * schedule.budget_minutes, progress.seconds + 60 * stage_minutes)
        validated_at = saved_at = progress.seconds
        batches = self._own_batches(training)
        with tqdm(
            total=round(60 * schedule.budget_minutes),
            initial=int(min(progress.seconds, end)),
            bar_format="{percentage:3.0f}%|{bar}| {n}/{total} s{postfix}",
            mininterval=5,
            disable=not self.accelerator.is_main_process,
        ) as bar:
            mean_loss = None
            while progress.seconds < end:
                loss = self._step(training, next(batches))
                mean_loss = loss if mean_loss is None else 0.98 * mean_loss + 0.02 * loss
                bar.set_postfix_str(f"{progress.examples} examples, loss {mean_loss:.3f}", False)
                bar.update(int(min(progress.seconds, end)) - bar.n)

                is_over = progress.seconds >= end
                if is_over or progress.seconds - validated_at >= 60 * schedule.validate_minutes:
                    validated_at = progress.seconds
                    self._validate(held_out, on_best)
                    saved_at = -math.inf
                if progress.seconds - saved_at >= 60 * schedule.checkpoint_minutes:
                    saved_at = progress.seconds
                    if self.accelerator.is_main_process:
                        save_checkpoint(self.checkpoint, self.model, self.optimizer, progress)
        self.accelerator.wait_for_everyone()

    def _own_batches(self, examples: Examples) -> Iterator[list[int]]:
        """This device's share of an endless seeded order, from where the run left off."""
        epochs = (
            examples.shuffled_batches(self.schedule.batch_size, seed=self.schedule.seed + epoch)
            for epoch in itertools.count()
        )
        first = self.progress.batches + self.accelerator.process_index
        step = self.accelerator.num_processes
        return itertools.islice(itertools.chain.from_iterable(epochs), first, None, step)

    def _step(self, examples: Examples, rows: list[int]) -> float:
        started, accelerator, progress = time.monotonic(), self.accelerator, self.progress
        for group in self.optimizer.param_groups:
            group["lr"] = learning_rate_at(self.schedule, progress.seconds)
        self.parallel_model.train()
        loss = self.parallel_model(send_to_device(examples.batch(rows), accelerator.device))
        accelerator.backward(loss)
        norm = accelerator.clip_grad_norm_(self.weights, self.schedule.max_gradient_norm)
        if not norm.isfinite():
            raise TrainingError("Training diverged. Lower learning_rate in the run file.")
        self.optimizer.step()
        self.optimizer.zero_grad()

        # Every device follows the first one's clock, or they would stop at different steps.
        elapsed = broadcast(torch.tensor([time.monotonic() - started], device=accelerator.device))
        seen = accelerator.reduce(torch.tensor([len(rows)], device=accelerator.device), "sum")
        progress.seconds += elapsed.item()
        progress.steps += 1
        progress.batches += accelerator.num_processes
        progress.examples += int(seen)
        return float(loss.detach())

    @torch.no_grad()
    def _validate(self, examples: Examples, on_best: Callable[[Progress], None]) -> None:
        if not self.accelerator.is_main_process:
            return
        self.model.eval()
        schedule, progress, device = self.schedule, self.progress, self.accelerator.device
        batches = examples.shuffled_batches(
            schedule.batch_size, seed=0, limit=schedule.validation_examples
        )
        loss = sum(
            len(rows) * float(self.model(send_to_device(examples.batch(rows), device)))
            for rows in batches
        ) / sum(map(len, batches))
        tqdm.write(f"{progress.seconds / 60:.1f} minutes: held-out loss {loss:.4f}")
        if progress.best_loss is None or loss < progress.best_loss:
            progress.best_loss = loss
            on_best(progress)
