"""Traces and histograms as CSV, JSON and SVG. Each carries its corpus, settings and seed."""

import csv
import io
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from lattice.explore.histograms import histogram
from lattice.names import describe
from lattice.rules import Collection, Corpus, Settings, Trace

VERSION = 1
FORMATS = {"csv": "text/csv; charset=utf-8", "json": "application/json", "svg": "image/svg+xml"}
WIDEST_SCALE = 2048  # no row of pitches or intervals is longer
# Where a formula could begin. In much of Europe, a spreadsheet starts a new cell at each semicolon.
FORMULA = re.compile(r"^(?=[\t\r]|\s*[=+@-])|(?<=;)(?=[=+@-])")

Row = dict[str, Any]


def _steps(collection: Collection, trace: Trace) -> list[Row]:
    """Each rule with its words and its figures, in bits."""
    trace.require_from(collection)
    rows = []
    for rule in trace.rules:
        said = describe(collection, rule.id)
        feature = rule.id.removeprefix(said.voices).removeprefix(".") or "identity"
        feature = f"identity{feature}" if feature[0] in "_~" else feature
        words = {"title": said.title, "words": said.sentence, "notation": said.notation}
        rows.append(
            {"id": rule.id, "voices": said.voices, "feature": feature} | words | asdict(rule)
        )
    return rows


def export_trace(collection: Collection, trace: Trace, format: str) -> bytes:
    _require(format)
    rules = _steps(collection, trace)
    trace = replace(trace, corpus=Corpus.of(collection))  # it may have been renamed since
    if format == "svg":
        from lattice.explore.charts import draw_trace

        return draw_trace(trace, [rule["title"] for rule in rules])
    if format == "json":
        return _json(trace.corpus, trace.settings, {"rules": rules})
    rows = [
        {"step": step} | rule | {"retires": " ".join(rule["retires"])}
        for step, rule in enumerate(rules, 1)
    ]
    return _csv(trace.corpus, trace.settings, rows)


def export_histogram(
    collection: Collection, settings: Settings, id: str, format: str, context: str | None = None
) -> bytes:
    """A picture has the bars of the explorer's page. CSV and JSON have every cell that occurs."""
    _require(format)
    corpus = Corpus.of(collection)
    bent = partial(histogram, deviation=settings.deviation, seed=settings.seed)
    if format == "svg":
        from lattice.explore.charts import draw_histogram

        return draw_histogram(bent(collection, id, context), corpus, settings)
    whole = bent(collection, id, context, most=max(len(collection), WIDEST_SCALE))
    if format == "json":
        return _json(corpus, settings, {"histogram": asdict(whole)})
    rule = {"rule": whole.rule.id, "title": whole.rule.title}
    rule["context"] = whole.context.text if whole.context else ""
    rows = [
        {"label": bar.label.text, "meaning": bar.label.detail, "raw": bar.label.raw}
        | {"count": bar.count, "share": bar.share, "bent": bar.bent, "exception": bar.rare}
        | rule
        for bar in whole.bars
    ]
    return _csv(corpus, settings, rows)


def spreadsheet_cell(value: object) -> object:
    """Text stays text: a spreadsheet must not run a name as a formula."""
    return FORMULA.sub("'", value) if isinstance(value, str) else value


def _require(format: str) -> None:
    if format not in FORMATS:
        raise ValueError(f"an export is CSV, JSON or SVG, not {format[:20]!r}")


def _json(corpus: Corpus, settings: Settings, body: Row) -> bytes:
    head = {"version": VERSION, "corpus": asdict(corpus), "settings": asdict(settings)}
    return json.dumps(head | body, indent=1).encode()


def _csv(corpus: Corpus, settings: Settings, rows: Sequence[Mapping[str, object]]) -> bytes:
    """One plain table. Each row says where it came from, so that tables can be pasted together."""
    origin = {f"corpus_{name}": value for name, value in asdict(corpus).items()}
    origin |= {f"setting_{name}": value for name, value in asdict(settings).items()}
    table = [{**row, **origin, "version": VERSION} for row in rows or [{}]]
    writer = csv.writer(text := io.StringIO())
    writer.writerows([table[0], *(map(spreadsheet_cell, row.values()) for row in table)])
    return text.getvalue().encode("utf-8-sig", "replace")  # or Excel guesses another encoding
