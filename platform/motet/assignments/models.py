import uuid
from dataclasses import replace
from datetime import datetime
from functools import cached_property

from django.db import models
from django.http import Http404
from django.urls import reverse
from django.utils import timezone
from pydantic import TypeAdapter

from lattice.marking import Idea, Question, Suggestion
from motet.accounts.models import Person
from motet.classes.models import Classroom

QUESTION, SUGGESTION = TypeAdapter(Question), TypeAdapter(Suggestion)


class Assignment(models.Model):
    class Kind(models.TextChoices):
        RULES = "rules"  # histograms to put into words
        WRITING = "writing"  # an exercise from a lesson
        MASHUP = "mashup"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="assignments")
    kind = models.CharField(max_length=10, choices=Kind)
    title = models.CharField(max_length=120)
    instructions = models.TextField(blank=True)
    labels = models.CharField(max_length=10, default="names")  # what the charts' bars are called
    exercise = models.CharField(max_length=120, blank=True)  # its ref, for writing
    pass_mark = models.FloatField(null=True)
    due = models.DateTimeField(null=True)
    accepts_late = models.BooleanField(default=True)
    late_penalty = models.PositiveSmallIntegerField(default=0)  # per cent of the points earned
    resubmission = models.BooleanField(default=True)  # until it is due
    published = models.DateTimeField(null=True)
    discussing = models.BooleanField(default=False)
    released = models.BooleanField(default=False)
    # Whether the rubric has ever been out, after which handing in again takes a teacher's leave.
    revealed = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("assignment", args=[self.pk])

    def lock(self) -> None:
        """Wait for others who are changing it, its rubrics or its marks, and read it afresh."""
        classroom = self.classroom
        try:
            # With `no_key`, pupils who are only beginning their work need not wait.
            self.refresh_from_db(from_queryset=Assignment.objects.select_for_update(no_key=True))
        except Assignment.DoesNotExist:
            raise Http404 from None
        self.classroom = classroom


class Item(models.Model):
    """One thing that is marked: a question on a rule, or one of the teacher's criteria."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="items")
    position = models.PositiveIntegerField()
    title = models.CharField(max_length=300)
    points = models.FloatField()
    # A `Question`. It is a copy, so nothing that happens to its style can change it.
    frozen = models.JSONField(null=True)
    edition = models.PositiveIntegerField(default=0)  # goes up with each change to its rubric

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.title

    @property
    def question(self) -> Question:
        return QUESTION.validate_python(self.frozen)

    def ask(self, question: Question) -> None:
        self.frozen = QUESTION.dump_python(question, mode="json")
        self.title, self.points = question.title[:300], question.rubric.points

    def set_ideas(self, ideas: tuple[Idea, ...]) -> None:
        question = self.question
        self.ask(replace(question, rubric=replace(question.rubric, ideas=ideas)))
        self.edition += 1


class Work(models.Model):
    """Where one pupil stands with one assignment."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="works")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    extension = models.DateTimeField(null=True)
    attempts = models.PositiveIntegerField(default=0)
    handed_in = models.DateTimeField(null=True)  # for the first time, which is what can be late
    revising = models.BooleanField(default=False)  # they have taken it back to change it
    reopened = models.BooleanField(default=False)  # a teacher has asked for it again
    comment = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "person"], name="one_work_each")
        ]

    def __str__(self) -> str:
        return f"{self.person}: {self.assignment}"

    @property
    def due(self) -> datetime | None:
        """An extension never brings it forward."""
        due = self.assignment.due
        return max(due, self.extension) if due and self.extension else due

    @property
    def extended(self) -> bool:
        return self.due != self.assignment.due

    @cached_property
    def now(self) -> datetime:
        """When the pupil asked. Waiting for a busy server makes nobody late."""
        return timezone.now()

    @property
    def overdue(self) -> bool:
        return self.due is not None and self.now > self.due

    @property
    def late(self) -> bool:
        return bool(self.due and self.handed_in and self.handed_in > self.due)

    @property
    def may_hand_in(self) -> bool:
        """While this holds, the pupil is still being asked, and may not see what is wanted."""
        assignment = self.assignment
        if self.reopened:
            return True
        if not self.attempts:
            return assignment.accepts_late or not self.overdue
        settled = assignment.revealed and not self.extended
        return assignment.resubmission and not (self.overdue or settled)

    @property
    def editable(self) -> bool:
        return self.may_hand_in and (self.revising or self.reopened or not self.attempts)

    @property
    def sees_rubric(self) -> bool:
        return self.assignment.revealed and not self.may_hand_in


class Draft(models.Model):
    """A pupil's answers to one question's two prompts, as they now stand."""

    work = models.ForeignKey(Work, models.CASCADE, related_name="drafts")
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    known = models.TextField(blank=True)
    new = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["work", "item"], name="one_draft_each")]

    def __str__(self) -> str:
        return f"{self.work}, {self.item}"

    @property
    def answer(self) -> str:
        return f"{self.known}\n{self.new}"


class HandIn(models.Model):
    """A copy of what was handed in, which points at nothing. Only a name can ever leave it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    work = models.ForeignKey(Work, models.CASCADE, related_name="hand_ins")
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=40)  # chosen by the sender, so a resend can be recognised
    at = models.DateTimeField()
    summary = models.CharField(max_length=200)
    content = models.JSONField()  # a `Copy`
    song = models.BinaryField(default=b"")  # a mashup, from `music.storage.pack`
    room = models.UUIDField(null=True)  # the one that it came from, which may since have gone

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["work", "number"], name="one_per_attempt")]

    def __str__(self) -> str:
        return self.receipt

    @property
    def receipt(self) -> str:
        return f"{self.pk.hex[:4]}-{self.pk.hex[4:8]}".upper()


class Mention(models.Model):
    """Someone who is named in a mashup's credits, so that the name can go when they do."""

    hand_in = models.ForeignKey(HandIn, models.CASCADE, related_name="mentions")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    name = models.CharField(max_length=150)  # as it was then

    def __str__(self) -> str:
        return self.name


class Mark(models.Model):
    """One item of a pupil's latest hand-in. It counts once a teacher has confirmed it."""

    work = models.ForeignKey(Work, models.CASCADE, related_name="marks")
    item = models.ForeignKey(Item, models.CASCADE, related_name="marks")
    known = models.TextField(blank=True)
    new = models.TextField(blank=True)
    found = models.JSONField(null=True)  # a `Suggestion`
    points = models.FloatField(null=True)  # as suggested, until a teacher says otherwise
    confirmed = models.BooleanField(default=False)
    overridden = models.BooleanField(default=False)  # so a regrade leaves it alone
    comment = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["work", "item"], name="one_mark_each")]

    def __str__(self) -> str:
        return f"{self.work}, {self.item}"

    @property
    def answer(self) -> str:
        return f"{self.known}\n{self.new}"

    @property
    def suggestion(self) -> Suggestion | None:
        return self.found and SUGGESTION.validate_python(self.found)


class MarkChange(models.Model):
    """One line of a mark's history."""

    mark = models.ForeignKey(Mark, models.CASCADE, related_name="history")
    author = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")
    what = models.TextField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.what


class Proposal(models.Model):
    """A case for adding a keyword to one of a rubric's ideas, or for taking one out."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="proposals")
    idea = models.PositiveSmallIntegerField()
    keyword = models.CharField(max_length=120)
    contests = models.BooleanField()
    reason = models.TextField()
    author = models.ForeignKey(Person, models.CASCADE, related_name="+")
    accepted = models.BooleanField(null=True)  # None until a teacher decides
    reply = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.keyword


class Vote(models.Model):
    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="votes")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    agrees = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["proposal", "person"], name="one_say_each")]

    def __str__(self) -> str:
        return f"{self.person} on {self.proposal}"
