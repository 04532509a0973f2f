"""Notice what is amiss with a candidate before it is ranked, and put it right."""

from scoring.corrections.correction import Correction
from scoring.corrections.noticing import notice

__all__ = ["Correction", "notice"]
