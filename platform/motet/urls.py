from django.urls import include, path, re_path
from django.views.generic import RedirectView

from motet import pages
from motet.api import api

urlpatterns = [
    path("", include("motet.rooms.urls")),
    path("account/", include("motet.accounts.urls")),
    path("accompany/", include("motet.accompany.urls")),
    path("assignments/", include("motet.assignments.urls")),
    path("classes/", include("motet.classes.urls")),
    path("compose/", include("motet.partner.urls")),
    path("lessons/", include("motet.lessons.urls")),
    path("library/", include("motet.library.urls")),
    path("owner/", include("motet.owner.urls")),
    path("rankings/", include("motet.rankings.urls")),
    path("rules/", include("motet.rules.urls")),
    path("search/", include("motet.search.urls")),
    path("listen/", include("motet.studies.urls")),
    re_path(r"^join/?$", RedirectView.as_view(url="/classes/join/")),  # short, for a board
    path("api/", api.urls),
    path("healthz", pages.health),
]
handler500 = pages.server_error
