"""A person's library as a collection, to be searched for passages."""

from lattice import explore
from lattice.memory import remembered
from lattice.rules import Collection, collect, slice_song
from motet.accounts.models import Person
from motet.library import revisions
from motet.library.models import Piece

LATEST = 200  # songs besides the starters: each has to be unpacked


def library_of(person: Person | None, rule: str) -> Collection:
    """In as few voices as the rule needs, so that as many songs as possible take part."""
    songs = Piece.objects.visible_to(person).songs()
    latest = songs.filter(slug=None).order_by("-created")[:LATEST]
    chosen = [each.revision_id for part in (songs.starters(), latest) for each in part]
    return _collected(tuple(map(str, chosen)), explore.fewest_voices(rule))


def left_out(person: Person | None) -> str:
    """A sentence on the songs that `library_of` passes over, if there are any."""
    count = Piece.objects.visible_to(person).songs().filter(slug=None).count()
    if count <= LATEST:
        return ""
    return f"Only the starters and the latest {LATEST} of your {count:,} songs were searched."


@remembered
def _collected(songs: tuple[str, ...], voices: int) -> Collection:
    return collect(map(_sliced, songs), "your library", voices)


@remembered
def _sliced(song: str) -> Collection:
    return slice_song(revisions.load(song)[0], song)
