"""Offline training and evaluation. Run `python -m training --help`."""
