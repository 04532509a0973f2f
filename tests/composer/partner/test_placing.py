"""Taking an offer changes what it says, and nothing else."""

from functools import cache

import pytest

from composer import Arrangement, Library, Section, Source, Written, render
from composer.anchoring import anchoring
from composer.edits import edited
from composer.partner import offers
from composer.partner.placing import Site
from composer.sketches import Catalogue
from music.starters import STARTERS

SONGS = ("happy-birthday", "greensleeves", "night-bus", "open-windows", "k545", "twinkle")


@cache
def library():
    return Library(Catalogue.of({slug: STARTERS[slug].load() for slug in SONGS}).fragments_of)


def song_of(**sections):
    return Arrangement(shelf=dict.fromkeys(SONGS, 0), sections=sections)


def mashup(tune, position=0, **others):
    slots = {k: Source(song=s) for k, s in dict(melody=tune, rhythm=tune, **others).items()}
    return Section(name="Verse", position=position, slots=slots)


def written(notes, bars):
    part = Written(name="Tune", role="lead", notes=notes)
    return song_of(a=Section(name="Verse", position=0, bars=bars, parts={"tune": part}))


def taken(before, task, bars, how):
    """The arrangement after each offer for its first part, as a room would store it."""
    site = Site(before, "a", library())
    part = next(iter(site.players))
    found = offers(task, site.brief(part, bars))
    assert len(found) >= 3
    for offer in found:
        after = edited(before, *dict(site.ways(part, offer))[how])
        yield offer, edited(after, *anchoring(after, library()))


@pytest.mark.parametrize(
    "first",
    [
        mashup("happy-birthday", harmony="k545", texture="night-bus"),
        mashup("greensleeves", harmony="open-windows"),
        mashup("night-bus", texture="k545"),
        mashup("night-bus"),
    ],
)
def test_replacing_bars_of_a_melody_from_fragments_leaves_its_pickup_and_all_else(first):
    def but_for(bars, arrangement):
        song = render(arrangement, library()).song
        (start, end), (tune, *backing) = song.span(*bars), song.parts
        inside = (start <= tune.notes.onset) & (tune.notes.onset < end)
        rest = song.keys, song.metres, song.chords, round(song.tempos[0].qpm), backing
        return tune.notes[inside].pitch.tolist(), (tune.notes[~inside], rest)

    before = song_of(a=first, b=mashup("happy-birthday", 1, harmony="twinkle"))
    for bars in ((3, 4), (2, 3)):  # the second time, some of the line is written already
        offer, after = next(taken(before, "vary", bars, "replace"))
        wanted = offer.parts[0].notes.pitch.tolist()
        assert but_for(bars, after) == (wanted, but_for(bars, before)[1])
        assert len(after.sections["a"].parts) == 1
        before = after


@pytest.mark.parametrize("kind", ["harmony", "texture"])
def test_a_first_tune_over_fragments_keeps_their_tempo(kind):
    before = song_of(a=Section(name="Verse", position=0, slots={kind: Source(song="night-bus")}))
    site = Site(before, "a", library())
    (way,) = site.ways("new", offers("continue", site.brief("new", (1, 4)))[0])
    after = edited(before, *way.changes)
    assert render(after, library()).song.tempos == render(before, library()).song.tempos


def test_a_note_played_just_early_belongs_to_the_bar_that_it_was_meant_for():
    notes = {str(at): (max(at - 0.03, 0), 0.9, 60 + at % 3 * 2, 80) for at in range(12)}
    for offer, after in taken(written(notes, 3), "vary", (2, 2), "replace"):
        now = after.sections["a"].parts["tune"].notes
        assert [id for id in notes if id in now] == ["0", "1", "2", "3", "8", "9", "10", "11"]
        assert len(now) == 8 + len(offer.parts[0].notes)


def test_an_offer_never_takes_the_id_of_a_note_that_stays():
    notes = {f"4:{pitch}": (at / 4, 0.25, pitch, 80) for at, pitch in enumerate(range(60, 76))}
    for _, after in taken(written(notes, 2), "continue", (2, 2), "into"):
        assert notes.items() < after.sections["a"].parts["tune"].notes.items()


def test_notes_that_are_tied_over_the_bar_line_can_be_varied():
    rows = [(0, 3, 60), (3, 4, 64), (7, 4, 67), (11, 1, 65), (12, 4, 64)]
    notes = {str(at): (*row, 80) for at, row in enumerate(rows)}
    for offer, _ in taken(written(notes, 4), "vary", (1, 4), "replace"):
        line = offer.parts[0].notes
        assert (line.end[:-1] <= line.onset[1:]).all()
