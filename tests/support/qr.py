"""Reading QR codes with a real decoder, which shares nothing with the library that makes them."""

import io
import re

import numpy as np
import zxingcpp
from matplotlib.image import imread

HALVES = {"█": (1, 1), "▀": (1, 0), "▄": (0, 1), "#": (1, 1), " ": (0, 0)}


def scan(text):
    """The codes in a console's text, seen as light marks on a dark screen."""
    lines = [line for line in text.splitlines() if re.fullmatch("[█▀▄# ]{20,}", line)]
    shades = [[HALVES[mark][half] for mark in line] for line in lines for half in (0, 1)]
    return _read(np.pad(shades, 8).repeat(4, axis=0).repeat(4, axis=1))


def scan_picture(element):
    """The codes in something on a page."""
    return _read(imread(io.BytesIO(element.screenshot()))[..., 1])


def _read(shades):
    return [code.text for code in zxingcpp.read_barcodes((shades * 255).astype(np.uint8))]
