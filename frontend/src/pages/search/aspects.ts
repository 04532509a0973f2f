/** The things that music can be searched by. Each is also a kind of fragment. */
import type { Piece } from "../../api/types";
import type { Aspect } from "./types";

export const ASPECTS: Record<Aspect, { name: string; meaning: string }> = {
  melody: { name: "Melody", meaning: "in any key, at any speed" },
  rhythm: { name: "Rhythm", meaning: "when the tune’s notes fall" },
  harmony: { name: "Chords", meaning: "the progression, in any key" },
  drums: { name: "Drums", meaning: "the kick and snare" },
};

export function aspectsOf({ facts }: Piece): Aspect[] {
  return (Object.keys(ASPECTS) as Aspect[]).filter((aspect) => facts.kinds.includes(aspect));
}

export function barsName([first, last]: [number, number]): string {
  const from = Math.max(first, 1);
  return last > from ? `bars ${from}–${last}` : `bar ${from}`;
}
