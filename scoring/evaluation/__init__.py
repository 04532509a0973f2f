"""The experiments of Gokul, Francis and Dubnov (2024), for both estimators and a baseline.

Importing this imports torch and matplotlib.
"""

from scoring.evaluation.experiments import PAIRS, Results, evaluate
from scoring.evaluation.report import write
from scoring.evaluation.summary import Summary, summarise

__all__ = ["PAIRS", "Results", "Summary", "evaluate", "summarise", "write"]
