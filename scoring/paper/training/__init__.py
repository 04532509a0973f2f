"""Train the paper's transformer on a folder of scores. Importing this imports torch."""

from scoring.paper.training.run import STEPS, precision, train

__all__ = ["STEPS", "precision", "train"]
