/** Times, kinds and grades as the pages say them. */
import { count } from "../../words";
import type { Facts, MarkedAnswer, Standing } from "./types";

export const KINDS = {
  rules: { name: "Reading rules", icon: "chart", colour: "texture" },
  writing: { name: "Writing exercise", icon: "pen", colour: "harmony" },
  mashup: { name: "Mashup", icon: "headphones", colour: "melody" },
};

export const FLAGS: Record<MarkedAnswer["flags"][number], string> = {
  backwards: "Read backwards: the chart shows what comes next, not what came before",
  recited: "Recites the chart’s figures",
  listed: "Lists words without saying anything of them",
  opposite: "Seems to say the opposite",
};

export const letter = (idea: number) => "ABCDEF"[idea];

export function size({ kind, size, points }: Facts): string {
  const items = kind === "rules" ? count(size, "rule") : count(size, "criterion", "criteria");
  return `${items} · ${count(points, "point")}`;
}

function inZone(timestamp: string, timeZone?: string): string {
  return new Date(timestamp).toLocaleString("en-GB", {
    ...{ weekday: "short", day: "numeric", month: "short", year: "numeric" },
    ...{ hour: "2-digit", minute: "2-digit", timeZone },
  });
}

/** On the class's clocks, and on the reader's too if they differ. */
export function when(timestamp: string, zone: string): string {
  const [there, here] = [inZone(timestamp, zone), inZone(timestamp)];
  if (there === here) return there;
  const sameDay = there.slice(0, -5) === here.slice(0, -5);
  return `${there} ${clocks(zone)} (${sameDay ? here.slice(-5) : here} yours)`;
}

export function clocks(zone: string): string {
  const place = zone.replace(/.*\//, "").replaceAll("_", " ");
  return place === "UTC" ? place : `${place} time`;
}

/** As a date-and-time field holds it. */
export function wallClock(timestamp: string | null, timeZone: string): string {
  if (!timestamp) return "";
  return new Date(timestamp).toLocaleString("sv-SE", { timeZone }).slice(0, 16).replace(" ", "T");
}

export function dueIn(due: string | null, zone: string): string {
  if (!due) return "No due date";
  return `${new Date(due) < new Date() ? "Was due" : "Due"} ${when(due, zone)}`;
}

export function stage({ stage }: Standing): string {
  return stage.charAt(0).toUpperCase() + stage.slice(1);
}
