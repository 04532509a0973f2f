import type { components } from "../../api/schema";

type Schemas = components["schemas"];

export type Card = Schemas["AssignmentCard"];
export type Changes = Schemas["AssignmentChanges"];
export type Chart = Schemas["QuestionChart"];
export type Copy = Schemas["Copy"];
export type Draft = Schemas["DraftView"];
export type Exercise = Schemas["WritingExercise"];
export type Facts = Schemas["AssignmentFacts"];
export type Gradebook = Schemas["Gradebook"];
export type Idea = Schemas["RubricIdea"];
export type Item = Schemas["ItemView"];
export type Mark = Schemas["MarkView"];
export type MarkedAnswer = Schemas["MarkedAnswer"];
export type MarkMoved = Schemas["MarkMoved"];
export type Paper = Schemas["Paper"];
export type Proposal = Schemas["ProposalView"];
export type PupilResult = Schemas["PupilResult"];
export type Receipt = Schemas["HandInReceipt"];
export type Results = Schemas["AssignmentResults"];
export type SavedDraft = Schemas["SavedDraft"];
export type Setup = Schemas["AssignmentSetup"];
export type Standing = Schemas["PupilStanding"];
export type Template = Schemas["Template"];
export type WritingSoFar = Schemas["WritingSoFar"];

/** An item that is a question on a rule, as it is once its answer key may be seen. */
export type Rule = Item & { chart: Chart; key: Schemas["AnswerKey"] };

export const rulesOf = (items: Item[]) =>
  items.filter((item): item is Rule => !!item.chart && !!item.key);

export type Prompt = "known" | "new";

export interface PrimerEntry {
  term: string;
  meaning: string;
  formula: string;
  example: string;
}

/** The parameters of a call about an assignment, or about something in it. */
export function within<More extends object>(assignment_id: string, more = {} as More) {
  return { params: { path: { assignment_id, ...more } } };
}
