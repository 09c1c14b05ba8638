# The head that chooses answer spans, over a frozen reader.
schedule:
  budget_minutes: 6
  batch_size: 32
  learning_rate: 2.0e-3
  validate_minutes: 2
  validation_examples: 500
model:
  base_model: deepset/tinyroberta-squad2
  base_revision: 12b287c9df677e28b07f0a023850dba68c997dbf
  size: 128
  min_answer_f1: 0.8
