"""The tuned flan-t5 question writer."""
