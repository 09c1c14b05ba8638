# LoRA on the grader's entailment model. docs/grading.md has the command.
schedule:
  budget_minutes: 17
  batch_size: 32
  learning_rate: 1.0e-3
  warmup_share: 0.05
  validate_minutes: 4
  validation_examples: 1200
  seed: 1
model:
  base_model: cross-encoder/nli-deberta-v3-xsmall
  base_revision: a150876415327c80daeff35ca6f68f5ed8cf5c24
  lora_rank: 32
  frozen_layers: 2
