"""Lessons from a style's rules, and feedback on what pupils write.

    lesson = lesson_from(style, [rule.id for rule in trace.rules[:3]], "First rules")
    step = lesson.steps[1]
    feedback = review(style, step.task, step.task.start, lesson.marking_of(step))

docs/lessons.md describes the checks and what has been measured of them.
"""

from lattice.teaching.checks import check_of
from lattice.teaching.courses import COURSES, READY
from lattice.teaching.feedback import Feedback, review
from lattice.teaching.lesson import Clip, LessonPlan, LessonStep, Quiz, WritingTask
from lattice.teaching.phrases import BLANK, Phrase
from lattice.teaching.textbook import CHECKS
from lattice.teaching.traces import lesson_from, step_for, task_for

__all__ = [
    "BLANK",
    "CHECKS",
    "COURSES",
    "READY",
    "Clip",
    "Feedback",
    "LessonPlan",
    "LessonStep",
    "Phrase",
    "Quiz",
    "WritingTask",
    "check_of",
    "lesson_from",
    "review",
    "step_for",
    "task_for",
]
