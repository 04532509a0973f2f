"""Information flow: how well two parts talk to each other. Torch loads at the first score."""

from scoring.reference import Landmarks, Standing, landmarks, standing
from scoring.score import FLOOR, Flow, flow, warm_up

__all__ = ["FLOOR", "Flow", "Landmarks", "Standing", "flow", "landmarks", "standing", "warm_up"]
