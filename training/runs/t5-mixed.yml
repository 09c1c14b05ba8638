# The last run of `t5`: two thirds CoQA's own style, for wording. See docs/training.md.
schedule:
  budget_minutes: 77
  batch_size: 16
  learning_rate: 6.0e-4
  warmup_share: 0.01
  validate_minutes: 39
  validation_examples: 160
  seed: 3
model:
  base_model: google/flan-t5-base
  base_revision: 7bcac572ce56db69c1ea7c8af255c5d7c9672fc2
  lora_rank: 16
  lora_alpha: 32
  min_answer_f1: 0.4
  coqa_style_share: 0.26
  clear_style_share: 0.01
  opening_weight: 2
