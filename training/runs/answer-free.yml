# One wording model for every answer-free row. docs/ccnet.md explains each setting of the model.
schedule:
  budget_minutes: 12
  batch_size: 64
  learning_rate: 3.0e-3
  weight_decay: 0.05
  validate_minutes: 3
  validation_examples: 3000
  seed: 1
model:
  base_model: google/flan-t5-base
  base_revision: 7bcac572ce56db69c1ea7c8af255c5d7c9672fc2
  hidden_size: 256
  encoder_layers: 1
  output_tokens: 3000
  dropout: 0.1
  chunks: 5
  pattern_sets: [words-200, words-10, answer-class, concept]
