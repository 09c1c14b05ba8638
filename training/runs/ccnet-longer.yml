# The last run of `ccnet`, on the data of `ccnet-teaching.yml`. docs/ccnet.md has the command.
schedule:
  budget_minutes: 125
  batch_size: 64
  learning_rate: 1.0e-3
  warmup_share: 0.01
  weight_decay: 0.05
  validate_minutes: 15
  validation_examples: 2500
  seed: 3
model:
  base_model: google/flan-t5-base
  base_revision: 7bcac572ce56db69c1ea7c8af255c5d7c9672fc2
  hidden_size: 320
  encoder_layers: 2
  output_tokens: 4000
  dropout: 0.3
  history_attention: true
  question_word_loss: true
  chunks: 5
  history_turns: 3
