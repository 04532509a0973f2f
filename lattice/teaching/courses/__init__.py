"""The ready courses. Their words and tunes are in the TOML files here, and their passages of Bach
are picked from the collection when a lesson is made."""

import tomllib
import zlib
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from lattice.rules import Collection
from lattice.teaching.courses.tunes import Songbook
from lattice.teaching.exercises import Setter
from lattice.teaching.lesson import LessonPlan, LessonStep, Quiz, QuizOption, WritingTask
from lattice.teaching.traces import task_for, usual_marking

Table = dict[str, Any]


@dataclass(frozen=True)
class Course:
    title: str
    blurb: str
    source: str  # the collection that it is about, as `lattice.curriculum` names it
    by_ear: bool
    songbook: Songbook
    slugs: tuple[str, ...]


@dataclass(frozen=True)
class Ready:
    course: Course
    title: str
    blurb: str
    steps: list[Table]
    taught: frozenset[str]  # the rules of the course so far: breaking a later one is only advice

    def lesson(self, style: Collection) -> LessonPlan:
        """The same collection always gives the same lesson."""
        steps = tuple(self._step(style, f"step-{at}", s) for at, s in enumerate(self.steps, 1))
        marking = usual_marking(style)
        marking |= dict.fromkeys(marking.keys() - self.taught - {"chord"}, "advice")
        marking |= {id: "error" for step in steps for id in step.checks}
        return LessonPlan(
            title=self.title,
            blurb=self.blurb,
            by_ear=self.course.by_ear,
            marking=marking,
            steps=steps,
        )

    def _step(self, style: Collection, id: str, plan: Table) -> LessonStep:
        songbook, checks = self.course.songbook, plan.get("checks", [])
        questions = [self._question(f"{id}-q{at}", q) for at, q in enumerate(plan["ask"], 1)]
        task: WritingTask | None
        if self.course.by_ear:
            clips, task = tuple(map(songbook.clip, plan["hear"])), songbook.task(plan["write"])
        else:
            seed, ids = zlib.crc32(plan["title"].encode()), [*checks, *usual_marking(style)]
            clips = Setter(style, ids, seed).pair()
            which = Setter(style, ids, seed + 1).which(f"{id}-which", plan["which"])
            questions += filter(None, [which])
            task = task_for(style, checks, plan["write"], seed + 2)
        return LessonStep(
            id=id,
            title=plan["title"],
            text="\n\n".join(" ".join(part.split()) for part in plan["text"].split("\n\n")),
            rule=plan.get("rule", ""),
            context=plan.get("context"),
            checks=checks,
            clips=clips,
            questions=tuple(questions),
            task=task,
        )

    def _question(self, id: str, plan: Table) -> Quiz:
        """`options` are words, or else `tunes` are things to hear. `right` counts from 1."""
        clip = self.course.songbook.clip
        worded = [(text, None) for text in plan.get("options", [])]
        heard = [(f"Tune {at}", clip(tune)) for at, tune in enumerate(plan.get("tunes", []), 1)]
        return Quiz(
            id=id,
            prompt=plan["prompt"],
            clip=clip(plan["hear"]) if "hear" in plan else None,
            options=tuple(
                QuizOption(id=letter, text=text, clip=sound)
                for letter, (text, sound) in zip("abcdef", worded + heard, strict=False)
            ),
            right="abcdef"[plan["right"] - 1],
            why=plan["why"],
        )


def _load(*names: str) -> tuple[list[Course], dict[str, Ready]]:
    courses, ready = [], {}
    for name in names:
        plan = tomllib.loads((files(__name__) / f"{name}.toml").read_text("utf-8"))
        songbook, slugs = Songbook(plan.get("tunes", {})), tuple(e["slug"] for e in plan["lesson"])
        course = Course(
            plan["title"], plan["blurb"], plan["source"], plan["by_ear"], songbook, slugs
        )
        courses.append(course)
        taught = frozenset[str]()
        for each in plan["lesson"]:
            taught |= {id for step in each["step"] for id in step["checks"]}
            ready[each["slug"]] = Ready(course, each["title"], each["blurb"], each["step"], taught)
    return courses, ready


COURSES, READY = _load("listening", "chorales")
