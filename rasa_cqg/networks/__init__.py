"""Torch modules only: tensors in, tensors out. Token 0 is padding."""
