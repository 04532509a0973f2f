/** What can be done to a part's notes. Times are in quarter notes from the start of the section. */

/** A part never has two notes with the same onset and pitch. */
export type Note = [onset: number, duration: number, pitch: number, velocity: number];

/** The finest time that the editors write: about a millisecond, and whole in triplets too. */
export const GRAIN = 1 / 480;
export const [LOWEST, HIGHEST] = [21, 108];
export const STRENGTHS = { soft: 50, normal: 90, accent: 122 };

export type Strength = keyof typeof STRENGTHS;

export function strengthOf(velocity: number): Strength {
  return velocity < 65 ? "soft" : velocity < 110 ? "normal" : "accent";
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

export function snap(time: number, step: number): number {
  return Math.round((Math.round(time / step) * step) / GRAIN) / Math.round(1 / GRAIN);
}

/** The start of the step that a time falls in. */
export function floor(time: number, step: number): number {
  return snap(Math.floor((time + GRAIN / 2) / step) * step, GRAIN);
}

/** A name that still fits a note after the server has rounded its times. */
export function idOf([onset, , pitch]: Note): string {
  return `${Math.round(onset / GRAIN)} ${pitch}`;
}

export function idsOf(notes: Note[]): ReadonlySet<string> {
  return new Set(notes.map(idOf));
}

export function distinct<Item>(...lists: Item[][]): Item[] {
  return [...new Set(lists.flat())];
}

export function startOf(notes: Note[]): number {
  return Math.min(...notes.map(([onset]) => onset));
}

export function endOf(notes: Note[]): number {
  return Math.max(...notes.map(([onset, duration]) => onset + duration));
}

export function inOrder(notes: Note[]): Note[] {
  return notes.toSorted((a, b) => a[0] - b[0] || a[2] - b[2]);
}

/** The least edit that puts `fresh` in place of `old`, and of any notes that they land on. */
export function change(notes: Note[], old: Note[], fresh: Note[]) {
  const whole = (note: Note) => `${idOf(note)} ${Math.round(note[1] / GRAIN)} ${note[3]}`;
  const placed = new Map(fresh.map((note) => [idOf(note), note]));
  const leaving = new Set([...old.map(idOf), ...placed.keys()]);
  const before = new Set(notes.map(whole));
  const after = new Set([...placed.values()].map(whole));
  return {
    add: [...placed.values()].filter((note) => !before.has(whole(note))),
    remove: notes.filter((note) => leaving.has(idOf(note)) && !after.has(whole(note))),
  };
}

/** Those that start within a section, cut short at its end. */
export function fitted(notes: Note[], length: number): Note[] {
  return notes
    .filter(([onset]) => onset > -GRAIN / 2 && onset < length - GRAIN / 2)
    .map(([onset, duration, pitch, velocity]) => [
      Math.abs(snap(onset, GRAIN)),
      Math.max(GRAIN, snap(Math.min(duration, length - onset), GRAIN)),
      pitch,
      velocity,
    ]);
}

/** Moved in time together, as far as the section lets them go. */
export function shifted(notes: Note[], by: number, length: number): Note[] {
  const allowed = clamp(by, -startOf(notes), Math.max(0, length - endOf(notes)));
  return notes.map(([onset, ...rest]) => [Math.abs(snap(onset + allowed, GRAIN)), ...rest]);
}

/** Given new pitches, unless one would leave the keyboard or two would become one. */
export function transposed(notes: Note[], to: (pitch: number) => number): Note[] {
  const moved = notes.map(([onset, length, pitch, force]): Note => [
    onset,
    length,
    to(pitch),
    force,
  ]);
  const fits = moved.every(([, , pitch]) => pitch >= LOWEST && pitch <= HIGHEST);
  return fits && idsOf(moved).size === notes.length ? moved : notes;
}

/** Made longer or shorter, but not shorter than a step unless they already are. */
export function resized(notes: Note[], by: number, step: number, length: number): Note[] {
  const changed = notes.map(([onset, duration, ...rest]): Note => {
    return [onset, Math.max(duration + by, Math.min(duration, step)), ...rest];
  });
  return fitted(changed, length);
}

export function louder(notes: Note[], by: number): Note[] {
  return notes.map(([onset, duration, pitch, velocity]) => {
    return [onset, duration, pitch, clamp(velocity + by, 10, 127)];
  });
}

/** Copies, in which what stood at `from` stands at `to`. */
export function copied(notes: Note[], from: number, to: number, length: number): Note[] {
  const copies = notes.map(([onset, ...rest]): Note => [onset - from + to, ...rest]);
  return fitted(copies, length);
}

/** Each starts on the nearest step. The end of a loop is its start, so one may go round. */
export function quantised(notes: Note[], step: number, length: number): Note[] {
  const moved = notes.map(([onset, ...rest]): Note => {
    const nearest = snap(onset, step);
    return [nearest > length - GRAIN ? 0 : nearest, ...rest];
  });
  return fitted(moved, length);
}

/** The stretch that some notes take up: whole bars if they fill over half of one, else steps. */
export function spanOf(notes: Note[], step: number, bar: number): [from: number, to: number] {
  const unit = endOf(notes) - startOf(notes) > bar / 2 + GRAIN ? bar : step;
  return [floor(startOf(notes), unit), floor(endOf(notes) - GRAIN, unit) + unit];
}

/** A section whose every bar is the one that starts at `from`. Hits a little early belong to it. */
export function repeated(notes: Note[], from: number, bar: number, length: number): Note[] {
  const early = 1 / 16;
  const pattern = notes.filter(([onset]) => onset >= from - early && onset < from + bar - early);
  const copies = Array.from({ length: Math.ceil(length / bar) }, (_, i) =>
    pattern.map(([onset, ...rest]): Note => [Math.max(0, onset - from + i * bar), ...rest]),
  );
  return fitted(copies.flat(), length);
}

/** Those that sound in a box, given by two corners as [time, pitch]. */
export function inside(notes: Note[], [t1, p1]: [number, number], [t2, p2]: [number, number]) {
  const [from, to] = [Math.min(t1, t2) + GRAIN, Math.max(t1, t2) - GRAIN];
  return notes.filter(
    ([onset, duration, pitch]) =>
      onset < to && onset + duration > from && (pitch - p1) * (pitch - p2) <= 0,
  );
}
