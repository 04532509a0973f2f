"""Information flow as Gokul, Francis and Dubnov (2024) estimate it, with a transformer.

`estimate` is their Algorithm 1. `fields` uses the same transformer to say how much of the flow
lies in pitch, in duration and in rhythm. Torch loads at the first call.
"""

from scoring.paper.score import Estimate, Fields, estimate, fields

__all__ = ["Estimate", "Fields", "estimate", "fields"]
