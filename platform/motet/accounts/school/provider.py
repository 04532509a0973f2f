"""The trip to the provider and back. allauth speaks the protocol, and decides nothing else."""

from typing import Any, NoReturn, cast

from allauth.account.utils import get_next_redirect_url
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter, get_adapter
from allauth.socialaccount.providers.openid_connect import views as allauth
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_GET

from motet import audit
from motet.accounts.guessing import address_of
from motet.accounts.models import Person
from motet.accounts.school import views
from motet.accounts.school.claims import Newcomer
from motet.rates import Rate

ID = "school"
TRIPS = Rate("sign-ins with the school from this network", 3000)


@require_GET
def start(request: HttpRequest) -> HttpResponse:
    """A link leads here. It is safe without a CSRF token, as it can link and change nothing."""
    if not settings.SCHOOL_NAME:
        raise Http404
    TRIPS.count(address_of(request))
    provider = get_adapter().get_provider(request, ID)
    try:
        away = provider.redirect(request, "login", next_url=get_next_redirect_url(request))
    except (OSError, KeyError) as error:  # no answer, or not the settings of a provider
        return _failed(request, "cannot be reached just now. Try again in a moment.", error)
    return cast(HttpResponse, away)


@require_GET
def callback(request: HttpRequest, provider_id: str) -> HttpResponse:
    try:
        return cast(HttpResponse, allauth.callback(request, provider_id))
    except (OSError, KeyError) as error:
        return _failed(request, "gave no usable answer. Try again in a moment.", error)


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def populate_user(self, request: HttpRequest, sociallogin: Any, data: Any) -> Person:
        return cast(Person, sociallogin.user)  # never saved

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> NoReturn:
        told = sociallogin.account.extra_data
        token, details = told["id_token"], told["userinfo"]
        if details["sub"] != token["sub"]:
            raise ImmediateHttpResponse(_failed(request, "named two different people.", None))
        who = Newcomer.of(details | token, sociallogin.state.get("next"))
        raise ImmediateHttpResponse(views.arrive(request, who))

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, exception: Exception | None = None, **_: Any
    ) -> NoReturn:
        if exception:
            words = "did not confirm who you are. If this goes on, tell the site's owner."
        elif "error" in request.GET:
            words = "did not sign you in. Try again, or use a username."
        else:
            words = "sent you back too late, or to another browser. Please start again."
        raise ImmediateHttpResponse(_failed(request, words, exception))


def _failed(request: HttpRequest, words: str, error: Exception | None) -> HttpResponse:
    cause = repr(error)[:300] if error else request.GET.get("error", "stale")[:40]
    audit.warn("school sign-in failed", cause=cause)
    messages.error(request, f"The sign-in service of {settings.SCHOOL_NAME} {words}")
    return redirect("account" if request.user.is_authenticated else "account_login")
