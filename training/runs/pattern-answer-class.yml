# The pattern network on the answer-class set. docs/focus-and-patterns.md explains each setting.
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
  pattern_set: answer-class
  class_cap: 5000
  # From `python -m training.pattern.classes answer-class`.
  classes: {
    abbreviation: 194, entity: 24700, description: 21523, human: 28530, location: 10323,
    number: 15518,
  }
