"""Write the results as a Markdown page with its plots, and as JSON."""

import json
from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path

from music import QUARTER
from scoring.evaluation import plots
from scoring.evaluation.continuations import AUTHORS
from scoring.evaluation.experiments import Results
from scoring.evaluation.passages import LENGTH
from scoring.evaluation.summary import Figures, Summary, summarise

PLOTS = {
    "pairs.svg": plots.pairs,
    "track-order.svg": plots.track_order,
    "self-enhancement.svg": plots.self_enhancement,
}

PAGE = """\
# The paper's experiments

Written by `motet evaluate` with seed {seed}, from {pairs} passages of {beats} beats:
{sets}.

"Paper" is Algorithm 1, in bits an event. "Default" is Motet's own score. "Consonance" is the
baseline, the share of consonant intervals. "Fields" are the transformer's bits saved a beat.
A pair that a measure declines to judge is left out of its means and ranks last. In the plots, a
box holds the middle half of the scores, and its whiskers nine tenths.

## True against mismatched pairs

A mismatched pair is the same lead with the other parts of another piece in its set. AUC is the
chance that a true pair scores above a mismatched one, averaged over the sets: 0.5 is guessing.

{separation}

![The scores of true and of mismatched pairs](pairs.svg)

AUC in each set:

{by_set}

## Track-order bias

The mean squared error between the scores of a true pair in its two orders.

{order}

![The change in score when the tracks are swapped](track-order.svg)

## Self-enhancement bias

The mean scores of three equally long continuations of {prompts} prompts, and the share of prompts
in which the transformer's scores higher.

{continuations}

![The scores of each author's continuations](self-enhancement.svg)
"""


def write(results: Results, folder: Path) -> str:
    """Put results.md, results.json and the plots in a folder, and return the page's text."""
    summary = summarise(results)
    page = _page(summary)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "results.md").write_text(page, encoding="utf-8")
    text = json.dumps(asdict(summary), indent=2)
    (folder / "results.json").write_text(f"{text}\n", encoding="utf-8")
    for name, plot in PLOTS.items():
        plots.save(plot(results), folder / name)
    return page


def _page(summary: Summary) -> str:
    def table(
        headings: Iterable[str],
        cells: Callable[[Figures], Iterable[float | None]],
        form: str = ".2f",
    ) -> str:
        rows = [
            [name, *(_cell(value, form) for value in cells(figures))]
            for name, figures in summary.measures.items()
        ]
        return _aligned(["Measure", *headings], rows)

    return PAGE.format(
        seed=summary.seed,
        pairs=sum(summary.pairs.values()),
        beats=LENGTH // QUARTER,
        sets=", ".join(f"{style} {count}" for style, count in summary.pairs.items()),
        prompts=summary.prompts,
        separation=table(
            ["True, mean", "Mismatched, mean", "AUC", "Not judged"],
            lambda figures: [figures.true, figures.mismatched, figures.auc, figures.unjudged],
        ),
        by_set=table(summary.pairs, lambda figures: figures.auc_by_set.values()),
        order=table(["MSE"], lambda figures: [figures.order_mse], ".6f"),
        continuations=table(
            [
                *map(str.capitalize, AUTHORS),
                *(f"Beats {rival}" for rival in AUTHORS[1:]),
                "Not judged",
            ],
            lambda figures: [
                *figures.continuations.values(),
                *figures.transformer_beats.values(),
                figures.unjudged_continuations,
            ],
        ),
    )


def _cell(value: float | None, form: str) -> str:
    if value is None:
        return "–"
    return str(value) if isinstance(value, int) else format(value, f"z{form}")


def _aligned(headings: list[str], rows: list[list[str]]) -> str:
    """A Markdown table that also reads well in a terminal."""
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    rule = ["-" * widths[0], *(":".rjust(width, "-") for width in widths[1:])]
    lines = (
        [name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]
        for name, *cells in (headings, rule, *rows)
    )
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
