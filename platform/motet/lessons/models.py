import uuid
from functools import cached_property

from django.db import models
from django.urls import reverse

from lattice.memory import remembered
from lattice.rules import Collection
from lattice.teaching import LessonPlan
from motet.accounts.models import Person
from motet.classes.models import Classroom
from motet.errors import RefusedError
from motet.rules.built_in import BUILT_IN
from motet.rules.models import SCOPES, Style


class LessonQuerySet(models.QuerySet["Lesson"]):
    def light(self) -> "LessonQuerySet":
        return self.defer("slices")

    def set_for(self, classroom: Classroom) -> "LessonQuerySet":
        """A class's lessons, without its pupils' personal ones."""
        return self.light().filter(classroom=classroom, personal=False)


class Lesson(models.Model):
    """A ready lesson has a slug. Any other belongs to a class or to its owner, and a personal one
    that was begun in a class to both."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    slug = models.SlugField(null=True, blank=True, unique=True)
    owner = models.ForeignKey(Person, models.CASCADE, null=True, related_name="lessons")
    classroom = models.ForeignKey(Classroom, models.CASCADE, null=True, related_name="lessons")
    personal = models.BooleanField(default=False)
    content = models.JSONField()  # a `LessonPlan`
    version = models.PositiveIntegerField(default=0)  # goes up with each change to the content
    # Its music is a built-in style, or else a copy of a `Collection`, which outlives its style.
    style = models.SlugField(blank=True)
    slices = models.BinaryField(default=b"")
    rules = models.JSONField(default=list)  # the ids of those that can be added as steps
    hidden = models.BooleanField(default=False)  # from the class's pupils
    live = models.CharField(max_length=40, blank=True)  # "step/stage", while a teacher leads it
    created = models.DateTimeField(auto_now_add=True)
    updated = models.DateTimeField(auto_now=True)

    objects = LessonQuerySet.as_manager()

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return str(self.content["title"])

    def get_absolute_url(self) -> str:
        return reverse("lesson", args=[self.ref])

    @property
    def ref(self) -> str:
        return self.slug or str(self.pk)

    @cached_property
    def plan(self) -> LessonPlan:
        return LessonPlan.model_validate(self.content)

    @cached_property
    def music(self) -> Collection:
        return built_in(self.style).music if self.style else _copied_music(self.pk)


class Answer(models.Model):
    """Someone's present answer to one question or exercise. Whether it is right is worked out from
    the lesson as it now stands."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="answers")
    person = models.ForeignKey(Person, models.CASCADE, related_name="lesson_answers")
    item = models.CharField(max_length=40)  # a question's id, or a step's `task_id`
    choice = models.CharField(max_length=24, blank=True)  # an option's id
    pitch = models.JSONField(default=list)
    complete = models.BooleanField(default=False)  # whether no note is blank
    broken = models.JSONField(default=list)  # the rules that it breaks, whether or not they count
    turn = models.PositiveIntegerField(default=0)  # how many times it has been saved
    misses = models.PositiveIntegerField(default=0)  # saves in a row that were wrong
    updated = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["lesson", "person", "item"], name="one_answer_each")
        ]

    def __str__(self) -> str:
        return self.item


class StillLearningError(RefusedError):
    """A new site has not yet got far enough with a built-in style."""

    def __init__(self, slug: str) -> None:
        title = BUILT_IN[slug].title
        message = f"This new site is still learning “{title}”. That takes a few minutes, once."
        super().__init__(message, status=409)


def built_in(slug: str) -> Style:
    style = Style.objects.light().filter(slug=slug).first()
    if style is None or not style.gathered:
        raise StillLearningError(slug)
    return style


def learned(slug: str) -> Style:
    """A built-in style that has its first traces too."""
    style = built_in(slug)
    if not all(style.book(scope).ready for scope in SCOPES):
        raise StillLearningError(slug)
    return style


@remembered
def _copied_music(lesson_id: uuid.UUID) -> Collection:
    slices = Lesson.objects.values_list("slices", flat=True).get(pk=lesson_id)
    return Collection.from_bytes(bytes(slices))
