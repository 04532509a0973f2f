"""Train the networks on a folder of scores. Importing this imports torch."""

from scoring.training.run import STEPS, Report, train

__all__ = ["STEPS", "Report", "train"]
