# `ccnet` in more passes than a CPU has time for. It has not been run on a GPU.
schedule:
  budget_minutes: 8
  batch_size: 128
  learning_rate: 2.0e-3
  warmup_share: 0.01
  weight_decay: 0.1
  validate_minutes: 1
  validation_examples: 4000
  seed: 1
model:
  base_model: google/flan-t5-base
  base_revision: 7bcac572ce56db69c1ea7c8af255c5d7c9672fc2
  hidden_size: 320
  encoder_layers: 2
  output_tokens: 4000
  dropout: 0.35
  history_attention: true
  question_word_loss: true
  chunks: 5
  history_turns: 3
