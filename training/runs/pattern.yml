# The pattern network on the words-10 set. docs/focus-and-patterns.md explains each setting.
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
  pattern_set: words-10
  class_cap: 5000
  # From `python -m training.pattern.classes words-10`.
  classes: {
    what: 29025, who: 14379, how: 10051, did: 6856, where: 6664, was: 4694, when: 4195, is: 3155,
    why: 2718, does: 1963, other: 17088,
  }
