"""The quiz as a pure function from a state and a move to a record and replies."""
