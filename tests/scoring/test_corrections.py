import json
from dataclasses import asdict, replace

import pytest

from music import QUARTER, Chord, KeySignature, Notes, Song
from scoring import Correction, notice
from tests.support.duets import BAR, delayed, drums, duet, joined, line, slowed, song, transposed


def found(melody, candidate):
    return [(correction.kind, correction.amount) for correction in notice(melody, candidate)]


def mended(melody, candidate):
    for correction in notice(melody, candidate):
        candidate = correction.apply(candidate, melody)
    return candidate


def test_a_right_candidate_needs_nothing(pair):
    assert notice(*pair) == []


def test_another_tunes_backing_is_nearly_always_left_alone():
    # These share a key and six chords, so now and then one does fit somewhere by chance.
    offers = [notice(duet(tune)[0], duet(seed)[1]) for tune in range(5) for seed in range(10, 18)]
    assert sum(map(bool, offers)) <= len(offers) / 20


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        (lambda backing: delayed(backing, BAR), [("shift", -4)]),
        (lambda backing: delayed(backing, 3 * QUARTER), [("shift", -3)]),
        (lambda backing: delayed(backing, 12 * BAR), [("shift", -48)]),
        (lambda backing: transposed(backing, 3), [("transpose", -3)]),
        (lambda backing: transposed(backing, -5), [("transpose", 5)]),
        (lambda backing: slowed(backing, 2), [("stretch", 0.5)]),
        (lambda backing: slowed(backing, 0.5), [("stretch", 2)]),
        (lambda b: delayed(transposed(b, 2), 2 * BAR), [("shift", -8), ("transpose", -2)]),
    ],
)
def test_a_fault_is_noticed_and_undone(pair, fault, expected):
    tune, backing = pair
    assert found(tune, fault(backing)) == expected
    assert mended(tune, fault(backing)) == backing


def test_a_candidate_that_starts_too_soon_is_moved_later(pair):
    tune, backing = pair
    assert found(delayed(tune, 2 * BAR), backing) == [("shift", 8)]


def test_a_count_in_of_clicks_is_cut_off(pair):
    tune, backing = pair
    counted_in = joined(delayed(backing, BAR), line([84] * 4))
    (correction,) = notice(tune, counted_in)
    assert correction.action == "Move 1 bar earlier"
    assert correction.apply(counted_in, tune).pitched == backing.pitched


def test_the_melody_as_a_track_is_taken_out(pair):
    tune, backing = pair
    assert found(tune, joined(backing, tune)) == [("remove_melody", 0)]
    assert mended(tune, joined(backing, tune)) == backing


def test_the_melody_as_a_top_line_is_taken_out_in_any_octave(pair):
    tune, backing = pair
    piano = song(Notes.join([backing.pitched, tune.pitched.transposed(12)]))
    assert mended(tune, piano) == backing


def test_a_whole_song_with_every_fault_at_once_is_mended(pair):
    tune, backing = pair
    whole = delayed(slowed(transposed(joined(backing, tune), 4), 2), 2 * BAR)
    assert mended(tune, whole) == backing


@pytest.mark.parametrize("other", [Song(), drums(), line([60]), duet(0)[0]])
def test_nothing_is_offered_where_there_is_nothing_to_mend(other):
    tune, _ = duet(0)
    assert notice(tune, other) == notice(other, tune) == []


def test_a_stored_correction_still_applies():
    tune, backing = duet(0)
    (correction,) = notice(tune, transposed(backing, 1))
    stored = Correction(**json.loads(json.dumps(asdict(correction))))
    assert stored.apply(transposed(backing, 1), tune) == backing


def test_transposing_moves_chords_and_keys_but_not_drums_and_stays_in_range():
    chord = Chord(0, BAR, root=11, quality="major", bass=3)
    before = replace(joined(line([127]), drums()), chords=(chord,), keys=(KeySignature(0, 5),))
    after = Correction("transpose", 1, "", "").apply(before, before)
    assert after.parts == (line([116]).parts[0], drums().parts[0])
    assert (after.chords, after.keys) == ((Chord(0, BAR, 0, "major", 4),), (KeySignature(0, 0),))


def test_shifting_moves_chords_and_keys_with_the_notes():
    tune, backing = duet(0)
    keys = KeySignature(0, 1), KeySignature(BAR, 2), KeySignature(3 * BAR, 3)
    before = replace(backing, chords=(Chord(BAR, 3 * BAR, 0, "major"),), keys=keys)
    after = Correction("shift", -8, "", "").apply(before, tune)
    assert after.chords == (Chord(0, BAR, 0, "major"),)
    assert after.keys == (KeySignature(0, 2), KeySignature(BAR, 3))
