"""The weights that `music.analysis.train` learns."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from music.time import Floats

PATH = Path(__file__).with_name("weights.json")


@cache
def weights(model: str) -> Floats:
    return np.array(json.loads(PATH.read_text(encoding="utf-8"))[model])
