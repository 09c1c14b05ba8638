# The second run of `answers`, on the model-written dialogues. docs/training.md has the command.
schedule:
  budget_minutes: 2.5
  batch_size: 32
  learning_rate: 1.0e-3
  validate_minutes: 3
  validation_examples: 500
model:
  base_model: deepset/tinyroberta-squad2
  base_revision: 12b287c9df677e28b07f0a023850dba68c997dbf
  size: 128
  min_answer_f1: 0.8
  corpus_share: 0.02
