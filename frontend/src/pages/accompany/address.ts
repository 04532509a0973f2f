/** A wish lives in the page's address, so that reloading and going back lose nothing. */
import type { Facts } from "../../api/types";
import type { Wish } from "./types";

export function firstWish(song: string, facts: Facts, part = facts.lead): Wish {
  const [start, end] = facts.opening;
  const usual = { ensemble: "band", style: "", rules: "", voice: "", seed: 0 } as const;
  return { song, part: part ?? 0, start, end, ...usual };
}

export function readWish(usual: Wish): Wish {
  const query = new URLSearchParams(location.search);
  const entries = Object.entries(usual).map(([name, value]) => {
    const given = query.get(name) ?? value;
    return [name, typeof value === "string" ? given : Number.isInteger(+given) ? +given : value];
  });
  return Object.fromEntries(entries);
}

export function asQuery(values: Record<string, string | number>): URLSearchParams {
  const given = Object.entries(values).filter(([, value]) => value !== "");
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
}
