/** Changes to an arrangement: a value put at a path, as in composer/edits.py. */
import type { Change } from "../../api/types";

export function put(at: string[], to: unknown): Change {
  return { at, to: to ?? null };
}

/** The document after some changes. One whose place has gone is passed over. */
export function replay<Document>(document: Document, changes: Change[]): Document {
  type Holder = Record<string, unknown>;
  const copies = new Set<unknown>();
  const own = (holder: unknown) => {
    const copy = copies.has(holder) ? holder : { ...(holder as Holder) };
    copies.add(copy);
    return copy as Holder;
  };
  const after = own(document);
  for (const { at, to } of changes) {
    let holder: Holder | undefined = after;
    for (const step of at.slice(0, -1))
      holder = holder?.[step] ? (holder[step] = own(holder[step])) : undefined;
    const last = at.at(-1) ?? "";
    if (holder && to === null) Reflect.deleteProperty(holder, last);
    else if (holder) holder[last] = to;
  }
  return after as Document;
}

/** Entries by their positions, and then by their ids, as the server orders them. */
export function inOrder<Item>(items: Record<string, Item>, position: (item: Item) => number) {
  return Object.entries(items).sort(
    ([a, one], [b, other]) => position(one) - position(other) || (a < b ? -1 : 1),
  );
}

/** A position between two neighbours, either of which may be missing. */
export function between(before?: number, after?: number): number {
  if (before === undefined) return (after ?? 1) - 1;
  return after === undefined ? before + 1 : (before + after) / 2;
}

/** "Verse", or else the first of "Verse 2", "Verse 3"… that is free. */
export function freshName(wanted: string, taken: string[]): string {
  const stem = wanted.replace(/ \d+$/, "").slice(0, 36);
  for (let n = 1; ; n++) {
    const name = n === 1 ? stem : `${stem} ${n}`;
    if (!taken.includes(name)) return name;
  }
}
