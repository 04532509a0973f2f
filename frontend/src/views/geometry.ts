/** Turning notes and curves into SVG paths. */
import type { Part } from "../api/types";

type Note = Part["notes"][number];

export interface Grid {
  x: (quarters: number) => number;
  y: (pitch: number) => number;
  /** How thick a note is drawn. */
  thickness: number;
}

/** The lowest and highest pitch, widened evenly to at least `rows`. */
export function pitchRange(parts: Part[], rows: number): [number, number] {
  let [low, high] = [127, 0];
  for (const part of parts) {
    for (const [, , pitch] of part.notes)
      [low, high] = [Math.min(low, pitch), Math.max(high, pitch)];
  }
  if (low > high) [low, high] = [60, 60];
  const spare = Math.max(0, Math.ceil((rows - (high - low + 1)) / 2));
  return [low - spare, high + spare];
}

/** One path for many notes, each a stroke with round caps. Thousands cost a single element. */
export function notesPath(notes: Note[], { x, y, thickness }: Grid): string {
  return notes
    .map(([onset, duration, pitch]) => {
      const length = Math.max(x(onset + duration) - x(onset) - thickness - 1, 0.1);
      return `M${(x(onset) + thickness / 2 + 0.5).toFixed(1)} ${y(pitch).toFixed(1)}h${length.toFixed(1)}`;
    })
    .join("");
}

/** A curve through the points that is level at each, so it never overshoots one. */
export function curvePath(points: [number, number][]): string {
  return points
    .map(([x, y], i) => {
      const before = points[i - 1];
      if (!before) return `M${x} ${y}`;
      const middle = (before[0] + x) / 2;
      return `C${middle} ${before[1]} ${middle} ${y} ${x} ${y}`;
    })
    .join("");
}
