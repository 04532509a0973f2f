from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import music
from composer.accompaniment import Accompanist, four_parts, propose_chords
from composer.accompaniment.chords import train
from composer.accompaniment.chords.model import STATES, chances
from composer.accompaniment.styles import shortlist
from composer.sketches import Catalogue, sketch
from music import QUARTER, Key, Notes, Part, Song
from music.starters import STARTERS
from tests.support.random_songs import random_song
from tests.support.songs import waltz

STYLES = ("night-bus", "open-windows", "slow-tide", "bwv269", "mercado")


@pytest.fixture(scope="module")
def catalogue():
    return Catalogue.of({slug: STARTERS[slug].load() for slug in STYLES})


def tune(slug):
    return replace(STARTERS[slug].load().only(0), chords=())


def root_at(chords, time):
    return next(chord.root for chord in chords if chord.start <= time < chord.end)


@pytest.mark.parametrize("slug", ["twinkle", "happy-birthday", "greensleeves", "open-windows"])
def test_a_well_known_tune_mostly_gets_its_well_known_chords(slug):
    written = STARTERS[slug].load().chords
    (chords,) = propose_chords(tune(slug), count=1)
    assert np.mean([root_at(chords, chord.start) == chord.root for chord in written]) >= 0.6
    assert chords[-1].root == written[-1].root


def test_progressions_differ_and_each_fills_the_bars_after_the_upbeat():
    melody = tune("happy-birthday")
    progressions = propose_chords(melody, count=5)
    assert len(set(progressions)) == 5
    for chords in progressions:
        assert (chords[0].start, chords[-1].end) == (melody.bars[1].start, melody.bars[-1].end)
        assert all(a.end == b.start for a, b in pairwise(chords))


def test_chords_move_with_the_melody_to_another_key():
    melody = waltz().only(0)
    (chords,) = propose_chords(melody, Key.on(7, "major"), count=1)
    (moved,) = propose_chords(melody.transposed(3), Key.on(10, "major"), count=1)
    assert moved == replace(melody, chords=chords).transposed(3).chords


def test_training_learns_the_chords_of_the_pieces_that_it_is_given(tmp_path):
    music.write(waltz(), file := tmp_path / "waltz.mid")
    random = np.random.default_rng(0)
    examples = list(train.passages([file] * 4, 8, random))
    heard, states = examples[0]
    assert STATES[states[0]] == (7, "major")
    weights = train.fit(examples, random, steps=60)
    assert np.mean(chances(heard, weights).argmax(axis=1) == states) > 0.9


def test_proposals_keep_the_melody_and_play_their_chords_in_different_styles(catalogue):
    melody = tune("twinkle")
    proposals = Accompanist(melody, catalogue).proposals(3)
    assert len({proposal.style.song for proposal in proposals}) == 3
    assert len({proposal.song.chords for proposal in proposals}) > 1
    for proposal in proposals:
        song, backing = proposal.song, proposal.backing.pitched
        assert song.parts[0] == melody.parts[0]
        assert (song.bars, song.tempos) == (melody.bars, melody.tempos)
        assert len(set(backing.onset // song.metres[0].bar)) == len(melody.bars)
        inside = [
            np.isin(backing.cut(chord.start, chord.end).pitch % 12, chord.pitch_classes)
            for chord in song.chords
        ]
        assert np.concatenate(inside).mean() > 0.85
        assert proposal.flow.total > 0


def test_a_songs_own_accompaniment_and_chords_are_no_help(catalogue):
    whole, bare = STARTERS["twinkle"].load(), tune("twinkle")
    alike = [Accompanist(song, catalogue, Key(0)).proposals(1) for song in (whole, bare)]
    assert alike[0] == alike[1]


def test_the_style_in_three_bends_least_to_a_tune_in_three(catalogue):
    first, *_ = shortlist(sketch(waltz(), music.analyse(waltz())), catalogue)
    assert first.song == "bwv269"


def test_a_library_without_accompaniments_proposes_nothing():
    assert Accompanist(waltz(), Catalogue.of({"tune": tune("twinkle")})).proposals() == []


def test_a_setting_says_which_voice_has_the_melody_and_names_its_chords():
    (setting,) = four_parts(waltz().only(0).transposed(-12), voice="T", count=1)
    assert setting.song.parts[setting.lead].name == "Tenor"
    assert setting.song.chords[-1].symbol(setting.key) == "G"


def test_one_note_is_enough_though_flow_cannot_judge_it(catalogue):
    note = Song((Part("", Notes([0], QUARTER, [60])),))
    for proposal in Accompanist(note, catalogue).proposals(1) + four_parts(note, count=1):
        assert len(proposal.backing.pitched)
        assert proposal.flow.reason


@pytest.mark.parametrize("seed", range(25))
def test_any_song_is_accompanied_or_refused_and_can_lend_its_style(catalogue, seed):
    song = random_song(seed)
    for proposal in Accompanist(waltz(), Catalogue.of({"any": song})).proposals(1):
        assert proposal.song.bars == waltz().bars
    if not len(song.pitched):
        with pytest.raises(ValueError, match="no melody"):
            Accompanist(song, catalogue)
        return
    accompanist = Accompanist(song, catalogue)
    (proposal,) = accompanist.proposals(1)
    assert proposal.song.bars == accompanist.melody.bars


def test_a_style_without_drums_pauses_on_the_chord_where_a_phrase_ends():
    catalogue = Catalogue.of({"k545": STARTERS["k545"].load().excerpt(1, 4)})
    (proposal,) = Accompanist(tune("twinkle"), catalogue).proposals(1)
    notes, bar = proposal.backing.pitched, 4 * QUARTER
    running, closing = (notes.cut(at * bar, (at + 1) * bar) for at in (0, 3))
    assert running.onset[-1] > 3 * QUARTER
    assert (closing.onset[-1], closing.end.max()) == (2 * QUARTER, bar)
