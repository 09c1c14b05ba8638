"""The Rasa plugin: the only package that imports Rasa."""
