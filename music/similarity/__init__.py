"""Finding songs with a similar melody, rhythm, chord progression or drum beat.

>>> from music.starters import STARTERS
>>> songs = [STARTERS[name].load() for name in ("happy-birthday", "ode-to-joy")]
>>> index = Index("melody", [fingerprint(song).line("melody") for song in songs])
>>> phrase = fingerprint(songs[1].excerpt(1, 4).transposed(3)).line("melody")
>>> [(match.song, match.bars, match.words) for match in index.search(phrase)]
[(1, (1, 4), 'The same melody, 3 semitones lower')]
"""

from music.similarity.fingerprints import LINE_OF, VERSION, Aspect, Fingerprint, fingerprint
from music.similarity.index import Index
from music.similarity.matches import Match

__all__ = ["LINE_OF", "VERSION", "Aspect", "Fingerprint", "Index", "Match", "fingerprint"]
