"""Quizzes leave as files for other tools, and come back as a teacher has edited them."""
