import json
import zlib

import pytest

import music
from music import storage
from music.starters import STARTERS


@pytest.mark.parametrize("slug", STARTERS)
def test_a_song_and_its_analysis_come_back_whole(slug):
    song = STARTERS[slug].load()
    analysis = music.analyse(song)
    assert storage.unpack(storage.pack(song, analysis)) == (song, analysis)


def test_a_later_format_is_refused_rather_than_misread():
    with pytest.raises(ValueError, match="newer Motet"):
        storage.unpack(zlib.compress(json.dumps({"version": storage.VERSION + 1}).encode()))
