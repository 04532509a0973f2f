"""Who may make an account, what kind they get, and how they sign in to it."""

from typing import Any, cast

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from motet import audit
from motet.accounts import guessing, invitations
from motet.accounts.models import Invitation, Person

# allauth's own limit for an address takes a lock, and turns away whoever waits a second for it.
SIGN_INS = guessing.Guesses("sign-ins", 15, 100, "use a browser that you have signed in on before")


def held_invitation(request: HttpRequest) -> Invitation | None:
    return invitations.find(request.session.get("invitation", ""))


@transaction.atomic
def save_if_invited(request: HttpRequest, person: Person) -> bool:
    """Save a new account as a teacher's, if the session holds an invitation that is still open."""
    invitation = held_invitation(request)
    if not invitation or not invitations.use_up(invitation):
        return False
    person.role = Person.Role.MEMBER
    person.is_superuser = invitation.kind == Invitation.Kind.OWNER
    person.save()
    invitations.accepted.send(Invitation, invitation=invitation, person=person)
    del request.session["invitation"]
    audit.note("took an invitation", person=person, kind=invitation.kind, by=invitation.sender_id)
    return True


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.OPEN_SIGNUP or held_invitation(request) is not None

    def save_user(
        self, request: HttpRequest, user: Person, form: Any, commit: bool = True
    ) -> Person:
        super().save_user(request, user, form, commit=False)  # slow hashing, outside the lock
        if not save_if_invited(request, user):
            if not settings.OPEN_SIGNUP:
                raise ImmediateHttpResponse(redirect("account_signup"))
            user.save()
        return user

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Person | None:
        SIGN_INS.count_browser(request)
        wanted = _named(credentials)
        # A card is too long to guess in five tries, so it works however much others have guessed.
        spared = wanted and (wanted.card_password or guessing.is_known(request, wanted))
        if not spared:
            SIGN_INS.count_address(request)
        person: Person | None = super().authenticate(request, **credentials)
        if person is None:
            audit.warn("wrong password", person=wanted, address=request.META["REMOTE_ADDR"])
        elif not spared:
            SIGN_INS.was_right(request)
        return person

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Strangers cannot lock someone out of their own browser, and a reset lifts the lock."""
        if person := _named(credentials):
            return f"{person.pk}:{person.password}:{guessing.is_known(request, person)}"
        return str(credentials.get("username")).lower()

    def post_login(self, request: HttpRequest, user: Person, **options: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **options)
        guessing.remember(request, response, user)
        return response

    def get_login_redirect_url(self, request: HttpRequest) -> str:
        in_a_class = cast(Person, request.user).memberships.exists()
        return reverse("classes" if in_a_class else settings.LOGIN_REDIRECT_URL)

    def get_client_ip(self, request: HttpRequest) -> str:
        return cast(str, request.META["REMOTE_ADDR"])  # the proxy's headers have been read already


def _named(credentials: dict[str, Any]) -> Person | None:
    return Person.objects.filter(username__iexact=credentials.get("username") or "").first()
