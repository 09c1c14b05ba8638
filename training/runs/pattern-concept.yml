# The pattern network on the concept set. docs/focus-and-patterns.md explains each setting.
schedule:
  budget_minutes: 2
  batch_size: 32
  learning_rate: 4.0e-3
  weight_decay: 0.05
  validate_minutes: 0.25
  validation_examples: 2000
  seed: 1
model:
  vector_size: 64
  state_size: 64
  dropout: 0.1
  pattern_set: concept
  # From `python -m training.pattern.classes concept`.
  classes: {
    judgemental: 565, causal: 3152, verification: 20832, quantification: 7591, instrumental: 2654,
    specific completion: 27113, general completion: 38881,
  }
