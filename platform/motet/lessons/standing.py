"""How far someone has got in a lesson, judged by the lesson as it now stands."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from lattice.teaching import CHECKS, LessonPlan, LessonStep, Quiz
from motet.accounts.models import Person
from motet.lessons.models import Answer, Lesson

State = Literal["new", "started", "stuck", "done"]
Stage = Literal["learn", "check", "write"]
Answers = Mapping[str, Answer]  # by item

PATIENCE = 6  # changes in a row that leave an error in some writing, before its writer is stuck


def answers_of(lesson: Lesson, person: Person | None) -> dict[str, Answer]:
    found = lesson.answers.filter(person=person) if person else []
    return {answer.item: answer for answer in found}


def quiz_state(quiz: Quiz, answer: Answer | None) -> State:
    if answer is None or all(option.id != answer.choice for option in quiz.options):
        return "new"
    return "done" if answer.choice == quiz.right else "stuck"


def together(states: Iterable[State]) -> State:
    found = set(states) or {"done"}
    return "stuck" if "stuck" in found else found.pop() if len(found) == 1 else "started"


@dataclass(frozen=True)
class Judge:
    """Of one step. It is made once and asked about many people."""

    step: LessonStep
    task_id: str
    errors: frozenset[str]

    @staticmethod
    def all_of(plan: LessonPlan) -> list["Judge"]:
        return [Judge.of(plan, step) for step in plan.steps]

    @staticmethod
    def of(plan: LessonPlan, step: LessonStep) -> "Judge":
        errors = (id for id, marking in plan.marking_of(step).items() if marking == "error")
        return Judge(step, step.task_id, frozenset(errors))

    def stages(self, answers: Answers) -> dict[Stage, State]:
        """Those that have something to answer."""
        states: dict[Stage, State] = {}
        if quizzes := self.step.questions:
            states["check"] = together(quiz_state(quiz, answers.get(quiz.id)) for quiz in quizzes)
        if self.step.task:
            states["write"] = self.writing(answers.get(self.task_id))
        return states

    def state(self, answers: Answers) -> State:
        return together(self.stages(answers).values())

    def writing(self, answer: Answer | None) -> State:
        if answer is None:
            return "new"
        if self.errors.isdisjoint(answer.broken):
            return "done" if answer.complete else "started"
        chooses = self.step.task is not None and self.step.task.kind == "choose"
        return "stuck" if chooses or answer.misses >= PATIENCE else "started"

    def trouble(self, answer: Answer | None) -> list[str]:
        """The names of the rules on which some writing is wrong."""
        return [self.name(id) for id in (answer.broken if answer else []) if id in self.errors]

    def name(self, id: str) -> str:
        return CHECKS[id].name if id in CHECKS else self.step.title

    def stuck_on(self, answers: Answers) -> list[str]:
        stages, names = self.stages(answers), []
        if stages.get("check") == "stuck":
            names.append(self.name(next(iter(self.step.checks), "")))
        if stages.get("write") == "stuck":
            names += self.trouble(answers[self.task_id])
        return list(dict.fromkeys(names))


def lesson_state(judges: list[Judge], answers: Answers) -> State:
    return together(state for judge in judges for state in judge.stages(answers).values())
