from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from lattice.marking import PRIMER, PROMPTS
from motet.assignments.access import seated, work_of
from motet.assignments.api.papers import paper_of
from motet.assignments.api.setting import setup_of
from motet.classes.listing import class_view
from motet.pages import app_page


@login_required
def assignment(request: HttpRequest, assignment_id: UUID) -> HttpResponse:
    found, seat = seated(request, assignment_id)
    title, classroom = found.title, class_view(seat)
    if seat.teaches:
        return app_page(request, "assignment", title, classroom=classroom, initial=setup_of(found))
    paper = paper_of(work_of(found, seat.person))
    return app_page(
        request,
        "paper",
        title,
        classroom=classroom,
        initial=paper,
        primer=PRIMER,
        prompts=PROMPTS[found.labels],
    )
