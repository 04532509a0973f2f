"""Whether a file's own beats mean anything, and how far behind them the playing is."""

import numpy as np

from music.analysis.roll import beat_edges
from music.pitch import UNSPELLED
from music.song import Song
from music.time import QUARTER, Floats, Ints, seconds

SURE = 12  # attacks that it takes to tell how a part was made
WRITTEN = (12, 16, 5, 7, 9)  # steps to a quarter note
LATENESS = np.arange(-0.06, 0.151, 0.005)  # seconds
ERRORS = (0.01, 0.02, 0.035)
SLOW = 0.7  # seconds to a beat, beyond which its twelfths may be too coarse
SAMPLE = 600  # attacks are evidence enough

# How a beat's attacks are shared out among its twelfths: straight, in threes, and a bit of both.
HABITS = np.array(
    [
        [0.62, 0, 0, 0.03, 0, 0, 0.30, 0, 0, 0.05, 0, 0],
        [0.35, 0, 0, 0.17, 0, 0, 0.29, 0, 0, 0.19, 0, 0],
        [0.45, 0, 0.01, 0, 0.22, 0, 0.01, 0, 0.30, 0, 0.01, 0],
        [0.25, 0, 0.11, 0, 0.20, 0, 0.12, 0, 0.20, 0, 0.12, 0],
        [0.42, 0, 0.01, 0.07, 0.11, 0, 0.18, 0, 0.11, 0.09, 0.01, 0],
    ]
)
STRAYS = 0.1  # the share of attacks that may fall anywhere
# The log-odds against chance that show a click: so much for each attack, and so much in all.
STEADY, LUCK = 0.03, 3.0
BEATS_STEADY = 0.25  # and for each beat that was found by ear
DRAWN_TEMPOS = 5  # a file with so many tempos had its bars fitted to the music


def has_grid(song: Song) -> bool:
    """Whether some part shows that the bars are real, however freely the others play."""
    onsets = (np.unique(part.notes.onset) for part in song.parts)
    return any(len(onset) >= SURE and _exact(onset, (12, 8)) for onset in onsets)


def played_parts(song: Song) -> list[int]:
    """The parts that were played in, and not written down or quantised."""
    beside_grid, played = has_grid(song), []
    for index, part in enumerate(song.parts):
        onset = np.unique(part.notes.onset)
        if not len(onset) or (part.notes.spelling != UNSPELLED).any() or _exact(onset, WRITTEN):
            continue
        # In a programmed song, a stray effect or an echo that lags exactly is meant to be so.
        if not beside_grid or (len(onset) >= SURE and not _exact(np.diff(onset), WRITTEN)):
            played.append(index)
    return played


def _exact(times: Ints, steps: tuple[int, ...]) -> bool:
    """Whether far more times lie exactly on steps of a quarter note than hands could manage."""
    return bool((times[:, None] % (QUARTER // np.array(steps)) == 0).any(axis=1).mean() >= 0.45)


def own_beats(song: Song) -> Floats:
    """When the file's beats fall, in seconds."""
    return seconds(song.tempos, beat_edges(song.bars))


def hear_click(time: Floats, song: Song) -> tuple[bool, float]:
    """As `fit_click`, for the song's own beats. Slow ones are also tried in their parts."""
    beats, parts = own_beats(song), 3 if song.main_metre.compound else 2
    clicked, late = fit_click(time, beats)
    if clicked or np.median(np.diff(beats)) < SLOW:
        return clicked, late
    places = np.arange(parts * (len(beats) - 1) + 1) / parts
    return fit_click(time, np.interp(places, range(len(beats)), beats))


def fit_click(time: Floats, beats: Floats, steady: float = STEADY) -> tuple[bool, float]:
    """Whether these times keep to the beats, and the lateness that fits them best."""
    time = time[:: -(-len(time) // SAMPLE)]
    beat = np.clip(np.searchsorted(beats, time) - 1, 0, len(beats) - 2)
    period = np.diff(beats)[beat]
    phase = ((time - beats[beat] - LATENESS[:, None]) / period)[:, :, None] - np.arange(12) / 12
    miss = (phase - np.rint(phase)).astype(np.float32) ** 2  # [lateness, attack, twelfth]
    odds = []
    for error in ERRORS:
        width = (error / period)[:, None].astype(np.float32)
        density = np.exp(-np.minimum(miss / (2 * width**2), 30)) / (width * np.sqrt(2 * np.pi))
        odds.append(np.log(STRAYS + (1 - STRAYS) * density @ HABITS.T).mean(axis=1).max(axis=1))
    # Where a whole step of lateness fits as well as none, none is likelier.
    best = np.max(odds, axis=0) - 4 * LATENESS**2
    return bool(best.max() > steady + LUCK / len(time)), float(LATENESS[best.argmax()])
