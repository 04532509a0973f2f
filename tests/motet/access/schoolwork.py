"""The part of the table's world that belongs to the teacher's class."""

from functools import cached_property as made

from tests.motet.access.bodies import HOSTILE, PRIVATE
from tests.support.assignments import FULL, Assignment
from tests.support.classroom import Classroom
from tests.support.lessons import Lesson


class Schoolwork:
    ready_lesson, step, question = "fifths", "step-1", "step-1-q1"

    def in_class(self, verb, path, **body):
        return self.teacher.api(verb, self.the_class.path + path, json=body or None)

    # Classes

    others_classroom = made(lambda self: Classroom(self.other, HOSTILE).id)
    open_class = made(lambda self: Classroom(self.teacher, HOSTILE))

    @made
    def spare_classroom(self):
        classroom = Classroom(self.teacher, PRIVATE)
        classroom.archive()
        return classroom.id

    @made
    def spare_class_key(self):
        door = self.teacher.api("GET", f"{self.open_class.path}/door")
        return door["addresses"][0]["link"].split("/")[-2]

    @made
    def spare_teaching_code(self):
        link = self.teacher.api("POST", f"{self.open_class.path}/teachers/link")["link"]
        return link.split("/")[-2]

    @made
    def spare_pupil(self):
        return self.in_class("POST", "/pupils", names=[f"Pupil {next(self.numbers)}"])["ids"][0]

    def new_group(self):
        return max(self.the_class.split(1, deal=False), key=lambda group: group["id"])

    @made
    def a_group(self):
        group = self.new_group()
        self.in_class("PUT", f"/pupils/{self.pupil_id}/group", group=group["id"])
        return group

    group = property(lambda self: self.a_group["id"])
    group_room = property(lambda self: self.a_group["room"])
    spare_group = made(lambda self: self.new_group()["id"])

    # Lessons

    @made
    def a_lesson(self):
        lesson = Lesson.given_to(self.the_class)
        lesson.edit(lambda plan: plan.update(title=PRIVATE, blurb=HOSTILE))
        lesson.write(self.pupil, "step-2", lesson.step(self.pupil, "step-2")["task"]["start"])
        return lesson

    lesson = property(lambda self: self.a_lesson.ref)
    task = made(lambda self: self.a_lesson.step(self.pupil, "step-2")["task"])
    exercise = property(lambda self: self.task["id"])
    spare_lesson = made(lambda self: Lesson.given_to(self.the_class).ref)
    own_lesson = made(lambda self: self.teacher.api("POST", "/lessons/fifths/copies", json={}))

    @made
    def hidden_lesson(self):
        lesson = Lesson.given_to(self.the_class)
        self.teacher.api("PATCH", lesson.path, json={"hidden": True})
        return lesson.ref

    @made
    def pupils_lesson(self):
        return self.pupil.api("POST", "/personal-lessons", json={"classroom": self.classroom})

    # Assignments

    def new_assignment(self, **body):
        return Assignment(self.the_class, **body).change(title=PRIVATE, instructions=HOSTILE)

    def first_item(self, assignment):
        return self.teacher.api("GET", f"/assignments/{assignment}")["items"][0]["id"]

    draft = made(lambda self: self.new_assignment().id)
    draft_mashup = made(lambda self: self.new_assignment(kind="mashup").id)
    set = made(lambda self: self.new_assignment().publish().id)
    spare_set = made(lambda self: self.new_assignment().publish().id)
    spare_item = made(lambda self: self.first_item(self.draft))
    criterion = made(lambda self: self.first_item(self.draft_mashup))
    set_item = made(lambda self: self.first_item(self.set))

    @made
    def set_writing(self):
        exercise = f"{self.lesson}:{self.exercise}"
        return self.new_assignment(kind="writing", exercise=exercise).publish().id

    a_mashup = made(lambda self: self.new_assignment(kind="mashup").publish())
    set_mashup = property(lambda self: self.a_mashup.id)

    @made
    def pupils_hand_in(self):
        return self.a_mashup.hand_in(self.pupil, room=self.pupils_room).json()["receipts"][0]["id"]

    @made
    def a_discussion(self):
        assignment = self.new_assignment().publish()
        for pupil in (self.pupil, self.classmate):
            assignment.hand_in(pupil, f"{HOSTILE} {FULL}")
        return assignment.change(due_now=True, discussing=True)

    due = property(lambda self: self.a_discussion.id)
    due_item = made(lambda self: self.a_discussion.items[1]["id"])

    def new_keyword(self):
        return f"wiggle{chr(ord('b') + next(self.numbers) % 25)}ump"

    @made
    def pupils_spare_proposal(self):
        proposals = self.a_discussion.propose(self.pupil, self.new_keyword(), reason=HOSTILE)
        return max(proposal["id"] for proposal in proposals.json())
