"""A person's lessons and answers: in their export, and when a guest signs in."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, OuterRef
from django.dispatch import receiver

import music
from motet.accounts.data import exporter
from motet.accounts.identity import adopted
from motet.accounts.models import Person
from motet.lessons.models import Lesson
from motet.lessons.standing import answers_of


@receiver(adopted)
def hand_over(guest: Person, person: Person, **_: Any) -> None:
    """Where both have answered, the later answer stays."""
    guest.lessons.update(owner=person)
    for loser, winner in ((person, guest), (guest, person)):
        same = winner.lesson_answers.filter(lesson=OuterRef("lesson"), item=OuterRef("item"))
        loser.lesson_answers.filter(Exists(same.filter(updated__gte=OuterRef("updated")))).delete()
    guest.lesson_answers.update(person=person)


@exporter
def lessons_and_answers(person: Person) -> Iterator[tuple[str, object]]:
    for lesson in person.lessons.defer("slices").filter(personal=False):
        yield f"lessons/made/{lesson.ref}.json", lesson.content
    for lesson in Lesson.objects.light().filter(pk__in=person.lesson_answers.values("lesson")):
        answers, said = answers_of(lesson, person), []
        for step in lesson.plan.steps:
            for quiz in step.questions:
                if answer := answers.pop(quiz.id, None):
                    words = {option.id: option.text for option in quiz.options}.get(answer.choice)
                    said.append({"asked": quiz.prompt, "answer": words, "saved": answer.updated})
            if step.task and (answer := answers.pop(step.task_id, None)):
                said.append({"asked": step.title, "answer": answer.pitch, "saved": answer.updated})
                song = step.task.original.sung(answer.pitch).song()
                if len(song.pitched):
                    yield f"lessons/answers/{lesson.ref}/{step.id}.mid", music.encode(song, "midi")
        said += [  # to what has since been taken out of the lesson
            {"asked": None, "answer": answer.pitch or answer.choice, "saved": answer.updated}
            for answer in answers.values()
        ]
        yield f"lessons/answers/{lesson.ref}.json", {"lesson": lesson.plan.title, "answers": said}
