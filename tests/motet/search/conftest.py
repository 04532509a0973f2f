from dataclasses import replace

import pytest

import music
from music import Tempo
from tests.support.person import Person
from tests.support.songs import waltz


@pytest.fixture(scope="module")
def collector(site, owner):
    """Has a waltz in three keys, under titles that are hard to type."""
    person = Person(site).sign_up(owner.invite("colleague"), "Collector")
    for file, title, composer, semitones, tempo in [
        ("dvorak_op54.musicxml", "Valčík No. 10", "Antonín Dvořák", 0, 60),
        ("scan.musicxml", "Valčík No. 2", "Michał Ogiński", -1, 90),
        ("月.musicxml", "月亮代表我的心", "", 3, 150),
    ]:
        song = replace(waltz(title), composer=composer, tempos=(Tempo(0, tempo),))
        person.upload(file, music.encode(song.transposed(semitones), "musicxml"))
    return person
