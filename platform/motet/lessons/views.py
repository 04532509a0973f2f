from uuid import UUID

from django.http import HttpRequest, HttpResponse

from lattice.rules import DIFFICULTIES
from lattice.teaching import READY
from motet.classes.access import teacher_in
from motet.lessons.access import editing, visit_to
from motet.lessons.api import Pace, get_lesson, list_lessons
from motet.lessons.listing import ClassName, LessonView
from motet.lessons.models import StillLearningError
from motet.lessons.progress import ClassProgress
from motet.lessons.teaching_api import Workbench
from motet.pages import app_page


def lessons(request: HttpRequest) -> HttpResponse:
    return app_page(request, "lessons", "Lessons", initial=list_lessons(request))


def lesson(request: HttpRequest, ref: str) -> HttpResponse:
    try:
        view = get_lesson(request, ref)
    except StillLearningError as error:
        title = READY[ref].title if ref in READY else str(visit_to(request, ref).lesson)
        return app_page(request, "lesson-waiting", title, ref=ref, name=title, reason=str(error))
    return app_page(request, "lesson", view.title, initial=view, pace=Pace(), stops=DIFFICULTIES)


def edit(request: HttpRequest, ref: str) -> HttpResponse:
    visit = editing(request, ref)
    view, bench = LessonView.of(visit), Workbench.of(visit.lesson)
    return app_page(request, "lesson-editor", view.title, lesson=view, bench=bench)


def progress(request: HttpRequest, class_id: UUID) -> HttpResponse:
    classroom = teacher_in(request, class_id).classroom
    props = {"classroom": ClassName.of(classroom), "initial": ClassProgress.of(classroom)}
    return app_page(request, "lesson-progress", f"Progress of {classroom}", "app.html", **props)
