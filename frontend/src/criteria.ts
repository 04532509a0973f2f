/** What listeners rate, each from 1 to 5. */
import type { Marks } from "./api/types";

export type Criterion = keyof Marks;

export const CRITERIA: Record<
  Criterion,
  { name: string; question: string; ends: [string, string] }
> = {
  quality: {
    name: "Quality",
    question: "How good is the music overall?",
    ends: ["Poor", "Excellent"],
  },
  novelty: { name: "Novelty", question: "How new does it sound?", ends: ["Familiar", "Fresh"] },
  complexity: {
    name: "Complexity",
    question: "How much is going on?",
    ends: ["Simple", "Complex"],
  },
  interaction: {
    name: "Interaction",
    question: "How much do the tune and its backing respond to each other?",
    ends: ["Not at all", "Closely"],
  },
};

export const ALL_CRITERIA = Object.keys(CRITERIA) as Criterion[];
