/** Where a song's fragments go on the page, and what to call their joins. */
import type { Kind } from "../../api/types";
import { KINDS } from "../../kinds";
import type { Below, Node } from "./types";

const JOINS: Record<Exclude<Node, Kind>, { name: string; meaning: string }> = {
  song: { name: "The whole song", meaning: "Every fragment together" },
  lead: { name: "Tune", meaning: "The melody, in its rhythm" },
  chords: { name: "Chords", meaning: "The harmony, over its bass" },
  accompaniment: { name: "Backing", meaning: "The chords, played in their texture" },
};

export const NODES = { ...KINDS, ...JOINS };

export function isKind(node: Node): node is Kind {
  return node in KINDS;
}

export function kindsIn(node: Node, below: Below): Kind[] {
  return isKind(node) ? [node] : (below[node] ?? []).flatMap((lower) => kindsIn(lower, below));
}

export interface Place {
  node: Node;
  column: number;
  /** How many steps it is above the smallest fragments. */
  rank: number;
}

/** The smallest fragments take a column each, and any other sits over those below it. */
export function layOut(below: Below): { places: Place[]; columns: number } {
  const places: Place[] = [];
  let columns = 0;
  function visit(node: Node): Place {
    const place = { node, column: 0, rank: 0 };
    places.push(place);
    const lower = (below[node] ?? []).map(visit);
    const under = lower.map(({ column }) => column);
    place.column = lower.length ? (Math.min(...under) + Math.max(...under)) / 2 : columns++;
    place.rank = Math.max(-1, ...lower.map(({ rank }) => rank)) + 1;
    return place;
  }
  visit("song");
  return { places, columns };
}
