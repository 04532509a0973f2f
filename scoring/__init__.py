"""Information flow: how well two parts talk to each other. Torch loads at the first score."""

from scoring.corrections import Correction, notice
from scoring.ensemble import MOST_PARTS, Matrix, matrix
from scoring.measure import warm_up
from scoring.ranking import NoteCredit, Verdict, judge, rank, too_close
from scoring.reference import Landmarks, Standing, landmarks, standing
from scoring.score import FLOOR, Flow, flow, flow_of_each

__all__ = [
    "FLOOR",
    "MOST_PARTS",
    "Correction",
    "Flow",
    "Landmarks",
    "Matrix",
    "NoteCredit",
    "Standing",
    "Verdict",
    "flow",
    "flow_of_each",
    "judge",
    "landmarks",
    "matrix",
    "notice",
    "rank",
    "standing",
    "too_close",
    "warm_up",
]
