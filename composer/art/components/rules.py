"""A component that follows the rules which `lattice.rules` has learned about a style's top line."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from composer.art.components.base import Component, Limit, Moment, Nomination, Priority, Slot
from composer.art.settings import Settings
from lattice.names import title
from lattice.rules import Collection, Counts, Pattern, Rule
from lattice.rules.collection import PER_SLICE, PER_VOICE
from lattice.rules.patterns import FURTHEST_BACK, Term
from music.time import Floats

UNSEEN = 0.5  # the count given to what the style never does
RARE = 0.02  # a note is against the rules where one of them gives its kind less than this
WINDOW = FURTHEST_BACK + 1

Codes = tuple[int, ...]


@dataclass(frozen=True)
class Table:
    pattern: Pattern
    title: str
    shares: dict[Codes, dict[Codes, float]]  # by context, then by cell
    unseen: dict[Codes, float]  # by context


@dataclass(frozen=True)
class MelodicRules:
    """Pass it to `compose` among the `extra` components."""

    tables: tuple[Table, ...]
    style: Collection  # a few slices, as a mould for the notes that are tried

    @staticmethod
    def of(style: Collection, rules: Iterable[Rule]) -> "MelodicRules":
        """Those of `rules` that speak of the top voice alone, counted over that voice's notes."""
        patterns = dict.fromkeys(rule.pattern for rule in rules)
        own = [each for each in patterns if all(term.voices in ("S", "") for term in each.terms)]
        if not own:
            raise ValueError(f"{style.name or 'this style'} has no rules about its melody alone")
        line = _top_line(style)
        tables = tuple(_table(line, pattern, title(style, pattern.id)) for pattern in own)
        return MelodicRules(tables, line.only([0]))

    def __call__(self, settings: Settings) -> "Rules":
        return Rules(settings, self)


class Rules(Component):
    name = "rules"
    about = "Asks for the note that a learned style's rules make likeliest."

    def __init__(self, settings: Settings, rules: MelodicRules) -> None:
        super().__init__(settings)
        self.rules = rules
        self._slots: list[Slot] = []
        self._shares: Floats = np.empty(0)  # [rule, pitch of the span], at the latest moment

    def limits(self, moment: Moment) -> Iterator[Limit]:
        self._shares = self._ask(moment)
        usual = self._shares.min(axis=0) >= RARE
        yield Limit(Priority.STYLE, lambda p: usual[p - moment.span[0]], "keep the style's rules")

    def nominate(self, moment: Moment) -> Nomination:
        bits = np.log2(self._shares[:, np.array(moment.allowed) - moment.span[0]])
        best = int(bits.sum(axis=0).round(9).argmax())
        keenest = int((bits[:, best] - bits.mean(axis=1)).argmax())
        why = f"Favoured by “{self.rules.tables[keenest].title}”"
        return Nomination(moment.allowed[best], why)

    def learn(self, pitch: int, moment: Moment) -> None:
        self._slots = [*self._slots, moment.slot][-FURTHEST_BACK:]

    def _ask(self, moment: Moment) -> Floats:
        """How often the style does what each pitch would do."""
        trials = self._trials(moment)
        terms = {term for table in self.rules.tables for term in table.pattern.terms}
        codes = {term: term.codes(trials)[WINDOW - 1 :: WINDOW].tolist() for term in terms}

        def keys(side: Sequence[Term]) -> list[Codes]:
            return list(zip(*(codes[term] for term in side), strict=True)) or [()] * len(
                moment.span
            )

        return np.array(
            [
                [
                    table.shares.get(context, {}).get(cell, table.unseen.get(context, 1))
                    for context, cell in zip(
                        keys(table.pattern.given), keys(table.pattern.target), strict=True
                    )
                ]
                for table in self.rules.tables
            ]
        )

    def _trials(self, moment: Moment) -> Collection:
        """The latest notes followed by each pitch in turn, moved to C major or A minor."""
        style, key, count = self.rules.style, moment.key, len(moment.span)
        known, slots = len(self._slots), [moment.slot] * WINDOW + self._slots + [moment.slot]
        pitch = np.tile(([0] * WINDOW + [*moment.line[-WINDOW:], 0])[-WINDOW:], (count, 1))
        pitch[:, -1] = moment.span
        pitch += (9 if key.mode == "minor" else 0) - key.tonic
        pitch += 12 * round((style.pitch.mean() - pitch[:, -1].mean()) / 12)
        nothing = np.zeros(count * WINDOW, dtype=np.int64)
        columns = dict.fromkeys(PER_SLICE, nothing) | dict.fromkeys(PER_VOICE, nothing[:, None])
        columns |= {
            "pitch": pitch.reshape(-1, 1),
            "beat": np.tile([slot.beat for slot in slots[-WINDOW:]], count),
            "fermata": np.tile([int(slot.ending is not None) for slot in slots[-WINDOW:]], count),
            "history": np.tile(np.arange(WINDOW) + known - FURTHEST_BACK, count),
        }
        piece = replace(style.pieces[0], mode=key.mode, slices=count * WINDOW)
        return Collection((piece,), **columns)  # type: ignore[arg-type]


def _top_line(style: Collection) -> Collection:
    """A slice in which only lower voices move would count as a repeated note, so it goes."""
    top = style.thinned("S")
    kept = (top.history == 0) | (top.onset[:, 0] != np.roll(top.onset[:, 0], 1))
    rows = np.arange(kept.sum())
    columns = {name: getattr(top, name)[kept] for name in PER_VOICE + PER_SLICE}
    columns["history"] = rows - np.maximum.accumulate(rows * (top.history[kept] == 0))
    counts = np.bincount(top.piece[kept], minlength=len(top.pieces)).tolist()
    pieces = (replace(piece, slices=n) for piece, n in zip(top.pieces, counts, strict=True) if n)
    return replace(top, pieces=tuple(pieces), **columns)


def _table(line: Collection, pattern: Pattern, name: str) -> Table:
    counts = Counts.of(line, pattern)
    table = np.zeros((len(counts.contexts), len(counts.cells)))
    np.add.at(table, (counts.contexts.index, counts.cells.index), 1)
    cells, contexts = (
        list(map(tuple, side.codes.T.tolist())) for side in (counts.cells, counts.contexts)
    )
    rows = list(zip(contexts, table.tolist(), table.sum(axis=1).tolist(), strict=True))
    return Table(
        pattern,
        name,
        {
            at: {c: n / total for c, n in zip(cells, row, strict=True) if n}
            for at, row, total in rows
        },
        {at: UNSEEN / total for at, _, total in rows},
    )
