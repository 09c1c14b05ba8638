# `t5` in several passes, for a GPU. It has not been run on one.
schedule:
  budget_minutes: 12
  batch_size: 128
  learning_rate: 1.0e-3
  warmup_share: 0.03
  weight_decay: 0.01
  validate_minutes: 3
  validation_examples: 4000
  seed: 1
model:
  base_model: google/flan-t5-base
  base_revision: 7bcac572ce56db69c1ea7c8af255c5d7c9672fc2
  lora_rank: 32
  lora_alpha: 64
  dropout: 0.1
  min_answer_f1: 0.4
  coqa_style_share: 1
  clear_style_share: 0.06
  verdict_share: 0.5
  draws: 3
  opening_weight: 2
