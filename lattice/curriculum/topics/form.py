"""How whole melodies are built. No rule of four chords or fewer can show these.

A fiddle tune written in sixteen bars is taken as two strains of eight.
"""

from itertools import pairwise

import numpy as np

from lattice.curriculum.bars import Bars
from lattice.curriculum.score import Score
from lattice.curriculum.topic import Cases, Group

topic = Group("Form")

STRAIN = 8
EXPOSITION, SECOND_KEY = 0.4, 0.15  # as shares of a movement's bars
FEWEST_NOTES = 6  # in a theme


def _bars(score: Score, strains: int = 2) -> Bars:
    bars = Bars.of(score)
    return bars.where(bars.total == strains * STRAIN)


@topic(
    58,
    "Period (I): question and answer",
    lecture=20,
    in_paper=False,
    claim="Of two phrases that make a period, the first ends open and the second ends on "
    "the tonic.",
    among="the ends of the first two phrases of sixteen-bar tunes",
    given="bar 8",
    event="the note in the middle of the bar is the tonic",
    against="bar 4",
    source="fiddle tunes",
    counted="the second phrase ends on the tonic in {} sixteen-bar fiddle tunes",
    otherwise="for the first phrase",
)
def question_and_answer(score: Score) -> Cases:
    bars = _bars(score)
    bar = bars.where(np.isin(bars.number, (4, 8)))
    return Cases([bar], given=bar.number == 8, event=score.degree[0, bar.middle] == 0)


@topic(
    59,
    "Period (II): parallel phrases",
    lecture=21,
    in_paper=False,
    claim="The answering phrase of a period begins as the first one did.",
    among="bars 2 to 8 of sixteen-bar tunes",
    given="bar 5",
    event="the bar has the same pitches as bar 1",
    source="fiddle tunes",
    counted="bar 5 has the pitches of bar 1 in {} sixteen-bar fiddle tunes",
    otherwise="for the other bars up to bar 8",
)
def parallel_period(score: Score) -> Cases:
    first, bar = at = _bars(score).beside(1)
    among = (bar.number > 1) & (bar.number <= STRAIN)
    return Cases(at, among=among, given=bar.number == 5, event=bar.tune == first.tune)


@topic(
    60,
    "Period (III): sentences",
    lecture=22,
    in_paper=False,
    claim="A sentence opens by saying a two-bar idea twice, at the same pitch or another.",
    among="four bars in a row within a strain, short of its last bar",
    given="those that open the strain",
    event="the second two bars have the ups and downs of the first two",
    source="fiddle tunes",
    counted="bars 3 and 4 have the ups and downs of bars 1 and 2 in {} strains of fiddle tunes",
    otherwise="for four bars later in a strain",
)
def sentence(score: Score) -> Cases:
    a, b, c, d = at = _bars(score).runs(4, across_phrases=True)
    place = (a.number - 1) % STRAIN
    twice = (a.contour == c.contour) & (b.contour == d.contour)
    return Cases(at, among=(place < 4) & (d.number == a.number + 3), given=place == 0, event=twice)


@topic(
    66,
    "Binary form (I): balanced",
    lecture=28,
    in_paper=False,
    claim="The two halves of a binary tune start differently, but rhyme as they close.",
    among="bars 9 to 15 of sixteen-bar tunes",
    given="bar 15, which leads into the last cadence",
    event="the bar has the same pitches as the one eight bars before",
    source="fiddle tunes",
    counted="bar 15 has the pitches of bar 7 in {} sixteen-bar fiddle tunes",
    otherwise="for bars 9 to 14 and their partners in the first half",
)
def balanced_binary(score: Score) -> Cases:
    bars = _bars(score)
    earlier, bar = at = bars.beside(bars.number - STRAIN)
    return Cases(at, among=bar.number < 16, given=bar.number == 15, event=bar.tune == earlier.tune)


@topic(
    67,
    "Binary form (II): rounded",
    lecture=29,
    in_paper=False,
    claim="In rounded binary form, the opening comes back midway through the second half.",
    among="bars 9 to 16 of sixteen-bar tunes",
    given="bar 13",
    event="the bar has the same pitches as bar 1",
    source="fiddle tunes",
    counted="bar 13 has the pitches of bar 1 in {} sixteen-bar fiddle tunes",
    otherwise="for the other bars of the second half",
)
def rounded_binary(score: Score) -> Cases:
    first, bar = at = _bars(score).beside(1)
    return Cases(
        at, among=bar.number > STRAIN, given=bar.number == 13, event=bar.tune == first.tune
    )


@topic(
    74,
    "Ternary form",
    lecture=33,
    in_paper=False,
    claim="In a piece of three parts, the third brings back the first.",
    among="the later strains of tunes of twenty-four bars",
    given="the third",
    event="its first bar has the same pitches as bar 1",
    against="the second",
    source="fiddle tunes",
    caveat="Most ternary pieces ask for the return with a da capo sign, which Motet does not read.",
    counted="the third strain opens with the pitches of bar 1 in {} fiddle tunes of twenty-four "
    "bars",
    otherwise="for the second strain",
)
def ternary(score: Score) -> Cases:
    first, bar = at = _bars(score, strains=3).beside(1)
    among = np.isin(bar.number, (9, 17))
    return Cases(at, among=among, given=bar.number == 17, event=bar.tune == first.tune)


@topic(
    75,
    "Sonata form",
    lecture=34,
    in_paper=False,
    claim="A sonata's opening theme returns as it was, but its later themes return a fifth lower, "
    "in the home key.",
    among="two-bar ideas from the first 40% of a movement that return in its last 40%",
    given="those first heard after the opening 15%",
    event="the idea first returns a fifth lower or a fourth higher",
    against="those from the opening",
    source="sonata movements",
    caveat="It rests on the first violin of a few movements, whose sections are placed by "
    "proportion.",
    counted="{} later ideas that return in a sonata movement come back a fifth lower or a fourth "
    "higher",
    otherwise="of its opening ideas",
)
def sonata(score: Score) -> Cases:
    a, b = Bars.of(score).runs(2, across_phrases=True)
    share, pitch = a.number / a.total, score.pitch[0]
    heard: dict[tuple[int, ...], int] = {}
    returns: dict[int, int] = {}
    for index, (piece, first, last) in enumerate(zip(a.piece, a.rows, b.until, strict=True)):
        moves = [y - x for x, y in pairwise(pitch[first : last + 1].tolist())]
        if len(moves) >= FEWEST_NOTES - 1 and any(moves):
            if share[index] <= EXPOSITION:
                heard.setdefault((piece, *moves), index)
            elif share[index] > 1 - EXPOSITION and (piece, *moves) in heard:
                returns.setdefault(heard[piece, *moves], index)
    stated, again = np.array(list(returns.items()), dtype=int).reshape(-1, 2).T
    lower = (pitch[a.rows[again]] - pitch[a.rows[stated]]) % 12 == 5
    return Cases([a.where(again), b.where(again)], given=share[stated] > SECOND_KEY, event=lower)
