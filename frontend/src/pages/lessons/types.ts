import type { components } from "../../api/schema";

type Schemas = components["schemas"];

export type Card = Schemas["LessonCard"];
export type Catalogue = Schemas["LessonCatalogue"];
export type Checked = Schemas["Checked"];
export type ClassLessons = Schemas["ClassLessons"];
export type ClassName = Schemas["ClassName"];
export type ClassProgress = Schemas["ClassProgress"];
export type Fault = Schemas["Fault"];
export type Learner = Schemas["Learner"];
export type Lesson = Schemas["LessonView"];
export type Manuscript = Schemas["Manuscript"];
export type NextRule = Schemas["NextRule"];
export type Pace = Schemas["Pace"];
export type Phrase = Schemas["Phrase"];
export type Plan = Schemas["LessonPlan"];
export type PlannedQuiz = Schemas["Quiz"];
export type PlannedStep = Schemas["LessonStep"];
export type PlannedTask = Schemas["WritingTask"];
export type Quiz = Schemas["QuizView"];
export type Screen = Schemas["Screen"];
export type Step = Schemas["TaughtStep"];
export type Tally = Schemas["StepTally"];
export type Task = Schemas["TaskView"];
export type Verdict = Schemas["QuizVerdict"];
export type Workbench = Schemas["Workbench"];
export type WrittenWork = Schemas["WrittenWork"];

export type State = Card["state"];
/** By chord, then by voice from the top. */
export type Pitches = number[][];
/** A chord and a voice. */
export type Place = [number, number];

export function lessonPath(ref: string) {
  return { params: { path: { ref } } };
}

/** The page that lists a lesson. */
export function homeOf({ classroom }: Lesson): string {
  return classroom ? `/classes/${classroom.id}/#lessons` : "/lessons/";
}
