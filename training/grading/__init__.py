"""Training and scoring the grader."""
