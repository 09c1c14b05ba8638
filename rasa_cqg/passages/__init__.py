"""Files and pasted text become clean text and sentences."""
