# LoRA on an entailment model, which learns to rate questions. docs/training.md has the command.
schedule:
  budget_minutes: 16
  batch_size: 32
  learning_rate: 8.0e-4
  warmup_share: 0.05
  validate_minutes: 5.4
  validation_examples: 1200
  seed: 1
model:
  base_model: cross-encoder/nli-deberta-v3-xsmall
  base_revision: a150876415327c80daeff35ca6f68f5ed8cf5c24
  lora_rank: 16
  frozen_layers: 2
