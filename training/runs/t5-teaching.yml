# The second run of `t5`: about one pass, mostly over model-written questions. See docs/training.md.
schedule:
  budget_minutes: 92
  batch_size: 16
  learning_rate: 7.0e-4
  warmup_share: 0.01
  validate_minutes: 23
  validation_examples: 160
  seed: 1
model:
  base_model: google/flan-t5-base
  base_revision: 7bcac572ce56db69c1ea7c8af255c5d7c9672fc2
  lora_rank: 16
  lora_alpha: 32
  min_answer_f1: 0.4
  coqa_style_share: 0.14
  clear_style_share: 0.015
  opening_weight: 2
