"""Pairs of streams as tensors. Events come pair by pair, and within a pair side by side."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from scoring.model.features import describe
from scoring.model.tape import Tape
from scoring.reasons import together
from scoring.stream import BEAT, Pair, runs

EVENTS_AT_ONCE = 2560  # keeps the working memory in the processor's cache
EVENTS_ON_A_GPU = 65_536  # where each call costs more than its sums


class Batch:
    """Streams that are not empty. One that is in many pairs is laid out once."""

    def __init__(self, pairs: Sequence[Pair], device: torch.device) -> None:
        streams = list(dict.fromkeys(stream for pair in pairs for stream in pair))
        places = {stream: place for place, stream in enumerate(streams)}
        sides = np.array([[places[stream] for stream in pair] for pair in pairs])
        self._device = device
        self._tape = tape = Tape(streams)
        counts = tape.counts[sides.ravel()]
        self._event = runs(tape.firsts[sides.ravel()], counts)
        self._other = sides[:, ::-1].repeat(counts)

        beat = tape.onset[self._event] // BEAT
        playing = np.array([stream.playing(tape.beats) for stream in streams])[sides]
        self._slot = self._tensor(np.arange(sides.size).repeat(counts) * tape.beats + beat)
        self.playing = self._tensor(playing).float()  # (pairs, 2, beats)
        self.meeting = self._tensor(together(playing[:, 0], playing[:, 1]))  # (pairs, beats)

    def chunks(self) -> Iterator[list[Tensor]]:
        """The features of every event, some at a time."""
        most = EVENTS_AT_ONCE if str(self._device) == "cpu" else EVENTS_ON_A_GPU
        count = -(-len(self._event) // most)
        for event, other in np.array_split(np.array([self._event, self._other]), count, axis=1):
            yield [self._tensor(array) for array in describe(self._tape, event, other)]

    def by_beat(self, values: Tensor) -> Tensor:
        """Sums over the events that begin in each beat: (events, n) to (pairs, 2, beats, n)."""
        sums = values.new_zeros(self.playing.numel(), values.shape[1])
        return sums.index_add(0, self._slot, values).view(*self.playing.shape, -1)

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.as_tensor(array, device=self._device)
