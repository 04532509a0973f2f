"""A song's words and pedal stay with the notes that they belong to."""

from dataclasses import replace

from composer.accompaniment import Accompanist
from composer.corrections import PartCorrection, SongCorrection, correct
from composer.pairing import backing_of, melody_of, together
from composer.sketches import Catalogue
from music import QUARTER, Notes, Part, Song, Text, analyse

BAR = 4 * QUARTER
ONSETS = range(0, 4 * BAR, QUARTER)
PEDAL = ((0, 2 * BAR), (2 * BAR + 1, 4 * BAR))
MARK = Text(0, "section", "Verse")
WORDS = tuple(Text(bar * BAR, "lyric", f"bar {bar + 1}") for bar in range(4))
SONG = Song(
    (
        Part("Voice", Notes(ONSETS, QUARTER, [72, 74, 76, 79] * 4)),
        Part("Piano", Notes(ONSETS, QUARTER, [48, 55, 52, 55] * 4), pedal=PEDAL),
    ),
    texts=(MARK, *WORDS),
)


def test_only_the_singer_has_the_words():
    assert melody_of(SONG, 0).texts == SONG.texts
    assert melody_of(SONG, 1).texts == backing_of(SONG, 0).texts == (MARK,)


def test_leaving_out_the_singer_leaves_out_the_words():
    for part, texts in ((0, (MARK,)), (1, SONG.texts)):
        correction = SongCorrection(parts={part: PartCorrection(left_out=True)})
        assert correct(SONG, analyse(SONG), correction)[0].texts == texts


def test_a_pair_has_no_words_or_pedal_in_its_silent_bars():
    pair = together(melody_of(SONG, 0), backing_of(SONG, 0), (2, 2))
    assert pair.texts == (WORDS[1],)
    assert pair.parts[1].pedal == ((BAR, 2 * BAR),)


def test_a_tune_that_is_given_new_chords_loses_its_pedal():
    solo = replace(SONG, parts=(replace(SONG.parts[0], pedal=PEDAL),))
    melody = Accompanist(solo, Catalogue.of({})).melody
    assert (melody.parts[0].pedal, melody.texts) == ((), SONG.texts)
