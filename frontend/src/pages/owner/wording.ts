/** The owner's figures and names, as people say them. */
import { count } from "../../words";
import type { Person } from "./types";

export const ROLES = { owner: "Owner", member: "Colleague", pupil: "Pupil", guest: "Guest" };

export const QUEUES: Record<string, { title: string; does: string; stopped: string }> = {
  live: {
    title: "Live work",
    does: "Gives each room its new notes and score after an edit.",
    stopped: "Rooms save their edits, but get no new notes or scores.",
  },
  heavy: {
    title: "Heavy work",
    does: "Reads uploads, scores rankings and learns styles.",
    stopped: "Uploads, rankings and styles are waiting.",
  },
};

export function bytes(n: number): string {
  if (!n) return "0 kB";
  const step = Math.min(Math.max(Math.floor(Math.log2(n) / 10), 1), 4);
  const figure = Math.max(n / 1024 ** step, 1);
  return `${Number(figure.toFixed(step > 1 && figure < 10 ? 1 : 0))} ${" kMGT"[step]}B`;
}

export function sum(sizes: Record<string, number>): number {
  return Object.values(sizes).reduce((total, size) => total + size, 0);
}

export function span(seconds: number): string {
  if (seconds < 90) return count(Math.max(Math.round(seconds), 1), "second");
  if (seconds < 90 * 60) return count(Math.round(seconds / 60), "minute");
  if (seconds < 36 * 3600) return count(Math.round(seconds / 3600), "hour");
  return count(Math.round(seconds / 86400), "day");
}

export function ago(timestamp: string): string {
  const seconds = (Date.now() - Date.parse(timestamp)) / 1000;
  return seconds < 90 ? "just now" : `${span(seconds)} ago`;
}

export function lastSeen(person: Person): string {
  if (person.role === "guest") return `First came ${ago(person.joined)}`;
  return person.signed_in ? `Signed in ${ago(person.signed_in)}` : "Has not signed in yet";
}
