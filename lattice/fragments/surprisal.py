"""How surprising a melodic interval is after the one before. `train` learns the table."""

from functools import cache
from pathlib import Path

import numpy as np

from music.time import Floats

PATH = Path(__file__).with_name("surprisal.csv")
WIDEST = 13  # semitones; any wider leap counts as this


@cache
def surprisal() -> Floats:
    """[previous interval + WIDEST, next interval + WIDEST]: bits."""
    return np.loadtxt(PATH, delimiter=",")
