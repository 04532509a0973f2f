"""Parts that someone might make up to raise a melody's score, for `benchmarks.ranking`."""

import numpy as np

from music import QUARTER, Notes, Song


def tricks(melody: Song, backing: Notes, rng: np.random.Generator) -> dict[str, Notes]:
    tune, bar, end = melody.pitched, melody.metres[0].bar, melody.bars[-1].end
    home = 48 + int(np.bincount(tune.pitch % 12, tune.duration).argmax())
    used = np.bincount(np.concatenate([tune.pitch, backing.pitch]) % 12, minlength=12)
    scale = np.sort((np.argsort(-used)[:7] + np.arange(0, 120, 12)[:, None]).ravel())
    beats, sixteenths = np.arange(0, end, QUARTER), np.arange(0, end, QUARTER // 4)
    tonic, degree = scale.searchsorted(home), scale.searchsorted(tune.pitch)
    under = tune.pitch[np.maximum(tune.onset.searchsorted(beats, side="right") - 1, 0)]
    one_bar = backing.cut(start := int(backing.onset[0]) // bar * bar, start + bar)
    return {
        # Training has decoys of these kinds.
        "every other note": tune[::2].transposed(-12),
        "the tune on each beat": Notes(beats, QUARTER, under - 12),
        "parallel thirds": tune.replace(pitch=scale[degree - 2]),
        "a copy over a pedal": Notes.join([tune, Notes(beats, QUARTER, home - 12)]),
        "one chord throughout": Notes(beats[:, None], QUARTER, scale[tonic + np.array([0, 2, 4])]),
        "six of the right notes": backing[rng.choice(len(backing), 6, replace=False)],
        "scales": Notes(sixteenths, QUARTER // 4, scale[tonic + np.arange(len(sixteenths)) % 8]),
        # It has none of these.
        "half a copy": tune.cut(0, end // 2),
        "a copy that changes key": tune.replace(
            pitch=tune.pitch - np.where(tune.onset < end // 2, 12, 5)
        ),
        "a mirror image": tune.replace(pitch=np.clip(2 * tune.pitch[0] - tune.pitch, 0, 127)),
        "clusters": Notes(beats[:, None], QUARTER, np.arange(48, 60)),
        "one right bar, looped": Notes.join(
            one_bar.replace(onset=one_bar.onset + at) for at in range(0, end, bar)
        ),
    }
