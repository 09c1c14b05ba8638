"""CCNet, the question writer that is given a rationale."""
