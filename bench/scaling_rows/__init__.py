"""The rows of `scaling.py`: a module for each kind, with its trials by name."""
