"""A histogram as a question shows it: all that is needed to read it, and no word of what it means.

The explorer's titles, sentences, scale degrees and marked bars would each give the answer away.
"""

import re
from dataclasses import dataclass, replace

from lattice.explore import Histogram
from lattice.names import Label
from lattice.rules import Collection

MOST_BARS = 16  # of cells that have no order
HELD = " A note that is held while another voice moves is counted again."
WAYS = {"": "", "↑": "up ", "↓": "down "}
QUALITIES = {"m": "minor", "M": "major", "P": "perfect"}
ENDINGS = {"2": "nd", "3": "rd"}


@dataclass(frozen=True)
class Cell:
    name: str
    numbers: str  # as the paper prints it


@dataclass(frozen=True)
class QuestionChart:
    dataset: str
    looks_at: str
    notation: str
    n: int
    given: Cell | None
    cells: tuple[Cell, ...]
    shares: tuple[float, ...]
    ordered: bool
    total: int
    undrawn: float  # the share of the cells that have no bar

    def unnamed(self) -> "QuestionChart":
        """With numbers alone, for when decoding them is part of the work."""
        cells = tuple(Cell(cell.numbers, cell.numbers) for cell in self.cells)
        given = self.given and Cell(self.given.numbers, self.given.numbers)
        return replace(self, cells=cells, given=given)


def _spelt_out(name: str) -> str:
    """A beginner should not have to know that "↓M2" is "down major 2nd"."""
    if not (found := re.fullmatch(r"([↑↓]?)([mMP])([2-7])", name)):
        return name.replace("↑", "up ").replace("↓", "down ")
    way, quality, size = found.groups()
    return f"{WAYS[way]}{QUALITIES[quality]} {size}{ENDINGS.get(size, 'th')}"


def chart_of(found: Histogram, collection: Collection) -> QuestionChart:
    rule = found.rule
    # The numbers of an order, a cue or a kind of motion are only codes, so those keep their names.
    coded = ("order", "relative", "steps", "direction", "beat", "fermata", "mode")
    counted, _, given = rule.id.partition("_given_")

    def cell(label: Label, terms: str) -> Cell:
        numbers = label.text if any(code in terms for code in coded) else label.raw
        return Cell(_spelt_out(label.text), numbers)

    return QuestionChart(
        collection.name,
        rule.looks_at + HELD * (rule.n > 1 and len(collection.voices) > 1),
        rule.notation,
        rule.n,
        cell(found.context, given) if found.context else None,
        tuple(cell(bar.label, counted) for bar in found.bars),
        tuple(round(bar.share, 5) for bar in found.bars),
        found.ordered,
        found.total,
        round(found.rest.share, 5) if found.rest else 0.0,
    )
