/** A song's beats and tempos. Positions are in quarter notes. */
import type { Bar, Playable } from "../api/types";

export function secondsPerQuarter({ tempos }: Playable, position: number): number {
  return 60 / ((tempos.findLast(([start]) => start <= position) ?? tempos[0])?.[1] ?? 120);
}

export function beatsOf({ start, end, beat }: Bar): number[] {
  return Array.from({ length: Math.ceil((end - start) / beat) }, (_, i) => start + i * beat);
}

/** Where a metronome ticks, from one position up to another. A bar's first tick is strong. */
export function ticksBetween({ bars }: Playable, from: number, to: number) {
  return bars
    .filter(({ start, end }) => start < to && end > from)
    .flatMap((bar) => beatsOf(bar).map((position, i) => ({ position, strong: i === 0 })))
    .filter(({ position }) => from <= position && position < to);
}
