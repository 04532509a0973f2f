"""What a teacher sees of a class's answers. The number of queries does not grow with the class."""

from collections import defaultdict
from typing import Self
from uuid import UUID

from lattice.teaching import LessonStep
from motet.accounts.models import Person
from motet.classes.models import Classroom
from motet.lessons.models import Answer, Lesson
from motet.lessons.standing import Judge, State, lesson_state, quiz_state
from motet.schema import Schema


class Learner(Schema):
    id: int
    name: str

    @classmethod
    def of(cls, person: Person) -> Self:
        return cls(id=person.pk, name=str(person))


class LessonProgress(Schema):
    ref: str
    title: str
    steps: list[str]  # their titles
    exercises: list[str | None]  # each step's, to ask for a pupil's work by
    states: list[list[State]]  # by pupil and step
    overall: list[State]  # by pupil


class Snag(Schema):
    pupil: Learner
    lesson: str
    step: str
    exercise: str | None  # if it is their writing that is stuck


class RuleSnags(Schema):
    rule: str
    snags: list[Snag]


class ClassProgress(Schema):
    pupils: list[Learner]
    lessons: list[LessonProgress]
    stuck: list[RuleSnags]  # the rule that holds up most pupils first
    personal: list[str]  # by pupil: the rule that their own lesson has reached, if any

    @classmethod
    def of(cls, classroom: Classroom) -> Self:
        pupils = [Learner.of(pupil) for pupil in classroom.pupils]
        answers = defaultdict[tuple[UUID, int], dict[str, Answer]](dict)
        given = Answer.objects.filter(lesson__classroom=classroom, lesson__personal=False)
        for answer in given.defer("pitch", "updated"):
            answers[answer.lesson_id, answer.person_id][answer.item] = answer

        lessons, stuck = [], defaultdict[str, list[Snag]](list)
        for lesson in Lesson.objects.set_for(classroom):
            judges, own = Judge.all_of(lesson.plan), [answers[lesson.pk, p.id] for p in pupils]
            exercises = [f"{lesson.ref}:{j.task_id}" if j.step.task else None for j in judges]
            lessons.append(
                LessonProgress(
                    ref=lesson.ref,
                    title=lesson.plan.title,
                    steps=[judge.step.title for judge in judges],
                    exercises=exercises,
                    states=[[judge.state(each) for judge in judges] for each in own],
                    overall=[lesson_state(judges, each) for each in own],
                )
            )
            for judge, exercise in zip(judges, exercises, strict=True):
                where = {"lesson": lesson.plan.title, "step": judge.step.title}
                for pupil, each in zip(pupils, own, strict=True):
                    for rule in judge.stuck_on(each):
                        writing = judge.writing(each.get(judge.task_id)) == "stuck"
                        stuck[rule].append(
                            Snag(pupil=pupil, exercise=exercise if writing else None, **where)
                        )

        personal = Lesson.objects.filter(classroom=classroom, personal=True).order_by("updated")
        reached = {
            owner: content["steps"][-1]["title"]
            for owner, content in personal.values_list("owner", "content")
        }
        ranked = sorted(stuck, key=lambda rule: -len({snag.pupil.id for snag in stuck[rule]}))
        return cls(
            pupils=pupils,
            lessons=lessons,
            stuck=[RuleSnags(rule=rule, snags=stuck[rule]) for rule in ranked],
            personal=[reached.get(pupil.id, "") for pupil in pupils],
        )


class Votes(Schema):
    text: str
    right: bool
    pupils: list[str]


class QuizTally(Schema):
    prompt: str
    options: list[Votes]
    waiting: list[str]  # those who have not answered


class Desk(Schema):
    pupil: Learner
    state: State
    trouble: list[str]  # the rules that their writing now breaks


class StepTally(Schema):
    """The class's answers to one step, as they arrive."""

    step: str
    exercise: str
    questions: list[QuizTally]
    desks: list[Desk]

    @classmethod
    def of(cls, lesson: Lesson, step: LessonStep, classroom: Classroom) -> Self:
        judge, pupils = Judge.of(lesson.plan, step), list(classroom.pupils)
        items = [judge.task_id, *(quiz.id for quiz in step.questions)]
        found = lesson.answers.filter(item__in=items).defer("pitch")
        answers = {(answer.item, answer.person_id): answer for answer in found}

        questions = []
        for quiz in step.questions:
            voters = defaultdict[str | None, list[str]](list)
            for pupil in pupils:
                answer = answers.get((quiz.id, pupil.pk))
                answered = answer and quiz_state(quiz, answer) != "new"
                voters[answer.choice if answer and answered else None].append(str(pupil))
            options = [
                Votes(text=option.text, right=option.id == quiz.right, pupils=voters[option.id])
                for option in quiz.options
            ]
            questions.append(QuizTally(prompt=quiz.prompt, options=options, waiting=voters[None]))

        written = [(pupil, answers.get((judge.task_id, pupil.pk))) for pupil in pupils]
        desks = [
            Desk(pupil=Learner.of(pupil), state=judge.writing(work), trouble=judge.trouble(work))
            for pupil, work in written
        ]
        exercise = f"{lesson.ref}:{judge.task_id}"
        return cls(step=step.id, exercise=exercise, questions=questions, desks=desks)
