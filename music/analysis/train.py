"""Learn the lead and key weights from a corpus's train split.

python -m music.analysis.train FOLDER

The lead's weights depend on the "turns" network, so learn them again after it.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

import music
from music.analysis.cases import passed_around
from music.analysis.corpus import corpus_files
from music.analysis.key import KEYS, MODES, key_features
from music.analysis.lead import candidates, lead_features
from music.analysis.turns import holders, tune_odds
from music.analysis.weights import PATH
from music.pitch import Key
from music.song import Song
from music.time import Floats

SETS = ("pop909", "lieder", "chorales", "mutopia", "chopin", "band")
FILES_PER_SET = 600
RIDGE = 1.0
PASSED_AROUND = 0.3  # the share of songs that are also learned with their tune in two parts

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


def lead_choice(song: Song, lead: int) -> Choice:
    parts = candidates(song)
    return lead_features(song, parts, tune_odds(song, parts)), parts.index(lead)


def shared_tune(song: Song, rng: np.random.Generator) -> tuple[Song, int]:
    """The song with its melody passed around, and the part that has most of it."""
    shared, turns = passed_around(song, rng)
    return shared, int(np.bincount(holders(song.parts[0].notes.onset, 0, turns)).argmax())


def fit(choices: Sequence[Choice]) -> Floats:
    """A conditional logit with a ridge penalty."""
    features = np.vstack([options for options, _ in choices])
    sizes = [len(options) for options, _ in choices]
    firsts = np.cumsum([0, *sizes[:-1]])
    rights = features[firsts + [right for _, right in choices]].sum(axis=0)

    def loss(weights: Floats) -> tuple[float, Floats]:
        score = features @ weights
        totals = np.logaddexp.reduceat(score, firsts)
        chance = np.exp(score - totals.repeat(sizes))
        value = totals.sum() - rights @ weights + RIDGE / 2 * weights @ weights
        return value, chance @ features - rights + RIDGE * weights

    found = minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B", tol=1e-6)
    return np.asarray(found.x)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    leads: list[Choice] = []
    keys: list[Choice] = []
    rng = np.random.default_rng(0)
    for name, files in corpus_files(parser.parse_args().folder, "train", SETS).items():
        for file in files[:: -(-len(files) // FILES_PER_SET) or 1]:
            song = music.read(file)
            if len(candidates(song)) > 1:
                leads.append(lead_choice(song, 0))
                if rng.random() < PASSED_AROUND:
                    leads.append(lead_choice(*shared_tune(song, rng)))
            if name != "band" and (key := labelled_key(song, trust_mode=name == "pop909")):
                right = KEYS.index(Key.on(key.tonic, key.mode))
                # The melody alone is an example too, since people bring bare tunes.
                keys += [(key_features(n), right) for n in (song.pitched, song.parts[0].notes)]
    learned = {"lead": fit(leads).round(3).tolist(), "key": fit(keys).round(3).tolist()}
    PATH.write_text(json.dumps(learned) + "\n", encoding="utf-8")
    print(f"Learned from {len(leads)} leads and {len(keys)} keys.")


if __name__ == "__main__":
    main()
