from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from motet.accounts.api import site_owner
from motet.addresses import addresses_of
from motet.owner.api import get_overview
from motet.pages import app_page


@login_required
@never_cache
def site(request: HttpRequest) -> HttpResponse:
    you = site_owner(request).pk
    site, initial = addresses_of(request, "/join"), get_overview(request)
    return app_page(request, "owner", "Your site", you=you, site=site, initial=initial)
