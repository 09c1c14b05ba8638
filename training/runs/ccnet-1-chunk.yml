# ccnet-short.yml with the passage as one chunk.
schedule:
  budget_minutes: 12
  batch_size: 32
  learning_rate: 2.0e-3
  weight_decay: 0.05
  validate_minutes: 4
  validation_examples: 2500
  seed: 1
model:
  base_model: google/flan-t5-base
  base_revision: 7bcac572ce56db69c1ea7c8af255c5d7c9672fc2
  hidden_size: 256
  dropout: 0.1
  chunks: 1
