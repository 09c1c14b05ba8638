# LoRA on flan-t5-base. docs/training.md explains each setting.
schedule:
  budget_minutes: 60
  batch_size: 16
  learning_rate: 1.0e-3
  warmup_share: 0.03
  validate_minutes: 10
  validation_examples: 320
  seed: 1
model:
  base_model: google/flan-t5-base
  base_revision: 7bcac572ce56db69c1ea7c8af255c5d7c9672fc2
  lora_rank: 16
  lora_alpha: 32
  min_answer_f1: 0.4
  coqa_style_share: 0.7
  opening_weight: 2
