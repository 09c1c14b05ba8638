# The focus network. docs/focus-and-patterns.md explains each setting.
schedule:
  budget_minutes: 8
  batch_size: 32
  learning_rate: 8.0e-3
  warmup_share: 0.02
  weight_decay: 0.05
  validate_minutes: 1
  validation_examples: 4000
  seed: 1
model:
  vector_size: 64
  state_size: 32
  chunks: 5
  token_loss_weight: 1.0
