"""A trace or a histogram as an SVG bar chart, whose words stay text."""

import io
import json
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from textwrap import wrap
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from lattice.explore.histograms import Histogram
from lattice.names.words import percent
from lattice.rules import Corpus, Settings, Trace

BLUE, ORANGE, PALE, GREY = "#0072b2", "#e69f00", "#b8c4cc", "#555555"  # fit any colour vision
WIDTH, LINE, ROW = 8.5, 0.2, 0.25  # inches
COLUMNS = 112  # characters in a line of small text

STYLE: dict[Any, Any] = {"svg.fonttype": "none", "svg.hashsalt": "motet", "text.parse_math": False}

# Words are saved as text, so a letter that matplotlib's font lacks is drawn by the reader's.
warnings.filterwarnings("ignore", "Glyph .* missing", module=__name__)

# Matplotlib's settings and fonts belong to the whole process, so one chart is drawn at a time.
_drawing = threading.Lock()


def draw_trace(trace: Trace, titles: Sequence[str]) -> bytes:
    labels = [f"{step}. {title}" for step, title in enumerate(titles, 1)]
    explains = [rule.explains for rule in trace.rules]
    lead = "Each bar is how much less the student needs to be told, once it knows that rule."
    text = f"The rules of {_name(trace.corpus)}", lead if labels else "No rule was learned."
    with _chart(out := io.BytesIO(), *text, labels, trace.corpus, trace.settings) as axes:
        bars = axes.barh(range(len(labels)), explains, 0.7, color=BLUE)
        axes.bar_label(bars, [f"{bits:z.3f}" for bits in explains], padding=3, fontsize=8)
        axes.set_xlabel(f"bits explained, per {_unit(trace.corpus)}")
    return out.getvalue()


def draw_histogram(histogram: Histogram, corpus: Corpus, settings: Settings) -> bytes:
    rows = [(bar.label.text, bar.share, bar.bent, bar.usual) for bar in histogram.bars]
    if histogram.ordered and histogram.rule.family != "cue":
        rows.reverse()  # high notes and wide intervals at the top
    if rest := histogram.rest:
        rows.append((f"{rest.cells:,} more", rest.share, rest.bent, None))
    labels, shares, bent, usual = zip(*rows, strict=True) if rows else ((), (), (), ())
    text = histogram.heading, f"{histogram.sentence} ({histogram.total:,} cases.)"
    with _chart(out := io.BytesIO(), *text, labels, corpus, settings) as axes:
        places, both = np.arange(len(rows)), bool(histogram.deviation)
        colours = [BLUE] * len(histogram.bars) + [PALE] * bool(rest)
        height = 0.4 if both else 0.7
        bars = axes.barh(places - 0.2 * both, shares, height, color=colours, label="in the music")
        axes.bar_label(bars, [percent(share) for share in shares], padding=3, fontsize=7)
        if both:
            axes.barh(places + 0.2, bent, height, color=ORANGE, label="bent by the deviation")
        if histogram.context:
            axes.plot(
                np.array(usual, float), places, "D", color="black", ms=3, label="in any context"
            )
        if both or histogram.context:
            axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, frameon=False, fontsize=8)
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    return out.getvalue()


@contextmanager
def _chart(
    out: io.BytesIO,
    title: str,
    lead: str,
    labels: Sequence[str],
    corpus: Corpus,
    settings: Settings,
) -> Iterator[Axes]:
    """Axes with a row for each label, under a heading and over a note of the source."""
    heading, leads, origin = wrap(title, 75), wrap(lead, COLUMNS), _origin(corpus, settings)
    top, bottom = LINE * (1.2 * len(heading) + len(leads) + 1), LINE * (0.8 * len(origin) + 0.6)
    wrapped = ["\n".join(wrap(label, 62)) for label in labels]
    rows = (
        ROW * max(len(labels), 2) * max((text.count("\n") * 0.4 + 1 for text in wrapped), default=1)
    )
    height = top + rows + 0.8 + bottom
    with _drawing, matplotlib.rc_context(STYLE):
        figure = Figure((WIDTH, height))
        figure.set_layout_engine(
            "constrained", rect=(0.01, bottom / height, 0.98, (rows + 0.8) / height)
        )
        figure.text(0.02, 1 - 0.12 / height, "\n".join(heading), va="top", size=12, weight="bold")
        figure.text(
            0.02,
            1 - (0.18 + 1.2 * LINE * len(heading)) / height,
            "\n".join(leads),
            va="top",
            size=9,
        )
        figure.text(0.02, 0.1 / height, "\n".join(origin), va="bottom", size=7.5, color=GREY)
        axes = figure.add_subplot()
        axes.spines[["top", "right"]].set_visible(False)
        axes.set_yticks(range(len(labels)), wrapped)
        axes.tick_params(labelsize=8.5)
        axes.margins(x=0.08)
        yield axes
        axes.set_ylim(max(len(labels), 1) - 0.4, -0.6)
        record = json.dumps({"corpus": asdict(corpus), "settings": asdict(settings)})
        metadata = {"Date": None, "Creator": "Motet", "Title": title, "Description": record}
        figure.savefig(out, format="svg", metadata=metadata)


def _name(corpus: Corpus) -> str:
    """Without the control characters that XML forbids."""
    name = "".join(c if c.isprintable() else " " for c in corpus.name[:120])
    return " ".join(name.split()) or "a collection"


def _unit(corpus: Corpus) -> str:
    return "chord" if len(corpus.voices) > 1 else "note"


def _origin(corpus: Corpus, settings: Settings) -> list[str]:
    chosen = ", ".join(f"{k} {v}" for k, v in asdict(settings).items() if v is not None)
    size = f"{corpus.pieces:,} pieces, {corpus.slices:,} {_unit(corpus)}s, voices {corpus.voices}"
    return wrap(f"From {_name(corpus)} ({size}, digest {corpus.digest}). Settings: {chosen}.", 135)
