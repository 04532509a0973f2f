"""Learn the lead and key weights from a corpus's train split.

python -m music.analysis.train FOLDER
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import music
from music.analysis.corpus import corpus_files
from music.analysis.key import KEYS, MODES, key_features
from music.analysis.lead import lead_features, pitched_parts
from music.analysis.weights import PATH
from music.pitch import Key
from music.song import Song
from music.time import Floats

SETS = ("pop909", "lieder", "chorales", "mutopia", "chopin", "band")
FILES_PER_SET = 600
RIDGE = 1.0

Choice = tuple[Floats, int]  # [option, feature], and the right option


def labelled_key(song: Song, trust_mode: bool) -> Key | None:
    """The key that a song's one signature names, or None where that is in doubt.

    Scores say "major" when their source is silent, so there the last bass note gives the mode.
    """
    if len(song.keys) != 1:
        return None
    stated = song.keys[0]
    if trust_mode or stated.mode == "minor":
        return Key(stated.fifths, stated.mode or "major")
    notes = song.pitched
    bass = notes.pitch[notes.end > notes.onset[-1]].min() % 12
    return next((key for mode in MODES if (key := Key(stated.fifths, mode)).tonic == bass), None)


def fit(choices: Sequence[Choice]) -> Floats:
    """A conditional logit with a ridge penalty, by damped Newton steps."""
    size = choices[0][0].shape[1]
    weights = np.zeros(size)
    for _ in range(25):
        gradient, hessian = RIDGE * weights, RIDGE * np.eye(size)
        for features, right in choices:
            score = features @ weights
            chance = np.exp(score - np.logaddexp.reduce(score))
            centred = features - chance @ features
            gradient -= centred[right]
            hessian += centred.T @ (chance[:, None] * centred)
        weights -= 0.5 * np.linalg.solve(hessian, gradient)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    leads: list[Choice] = []
    keys: list[Choice] = []
    for name, files in corpus_files(parser.parse_args().folder, "train", SETS).items():
        for file in files[:: -(-len(files) // FILES_PER_SET) or 1]:
            song = music.read(file)
            if len(pitched_parts(song)) > 1:
                leads.append((lead_features(song), 0))
            if name != "band" and (key := labelled_key(song, trust_mode=name == "pop909")):
                right = KEYS.index(Key.on(key.tonic, key.mode))
                # The melody alone is an example too, since people bring bare tunes.
                keys += [(key_features(n), right) for n in (song.pitched, song.parts[0].notes)]
    learned = {"lead": fit(leads).round(3).tolist(), "key": fit(keys).round(3).tolist()}
    PATH.write_text(json.dumps(learned) + "\n", encoding="utf-8")
    print(f"Learned from {len(leads)} leads and {len(keys)} keys.")


if __name__ == "__main__":
    main()
