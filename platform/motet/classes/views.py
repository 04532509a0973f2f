from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from motet.classes.api import get_class
from motet.pages import app_page


@login_required
def classroom(request: HttpRequest, class_id: UUID) -> HttpResponse:
    view = get_class(request, class_id)
    return app_page(request, "class", view.title, initial=view)
