"""A figure for each experiment, with a panel for each of the main measures."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from music.time import Floats
from scoring.evaluation.continuations import AUTHORS
from scoring.evaluation.experiments import Results
from scoring.evaluation.measures import MEASURES
from scoring.evaluation.summary import judged

PANELS = ("Paper: pitch", "Paper: duration", "Default: flow score", "Consonance")
COLOURS = ("#56b4e9", "#e69f00", "#009e73")  # told apart with any kind of colour vision


def pairs(results: Results) -> Figure:
    return _boxes({"true": results.true, "mismatched": results.mismatched})


def track_order(results: Results) -> Figure:
    figure = _figure()
    for axes, column in _panels(figure):
        change = judged(results.swapped[:, column] - results.true[:, column])
        reach = abs(change).max(initial=0.01)
        axes.hist(change, bins=21, range=(-reach, reach), histtype="stepfilled", color=COLOURS[0])
        axes.set_xlabel("change when swapped")
    figure.axes[0].set_ylabel("pairs")
    return figure


def self_enhancement(results: Results) -> Figure:
    return _boxes(dict(zip(AUTHORS, results.continued.swapaxes(0, 1), strict=True)))


def save(figure: Figure, path: Path) -> None:
    """Write a small SVG, which is the same file whenever the figure is the same."""
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "motet"}):
        figure.savefig(path, metadata={"Date": None})


def _boxes(groups: Mapping[str, Floats]) -> Figure:
    figure = _figure()
    for axes, column in _panels(figure):
        drawn = axes.boxplot(
            [judged(scores[:, column]) for scores in groups.values()],
            tick_labels=list(groups),
            whis=(5, 95),
            widths=0.6,
            showfliers=False,
            patch_artist=True,
            medianprops={"color": "black"},
        )
        for box, colour in zip(drawn["boxes"], COLOURS, strict=False):
            box.set_facecolor(colour)
    return figure


def _figure() -> Figure:
    return Figure(figsize=(2.8 * len(PANELS), 2.8), layout="constrained")


def _panels(figure: Figure) -> Iterator[tuple[Axes, int]]:
    """Each panel, with its measure's column in the results."""
    for place, name in enumerate(PANELS, start=1):
        axes = figure.add_subplot(1, len(PANELS), place, title=name)
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params(labelsize=9)
        yield axes, MEASURES.index(name)
