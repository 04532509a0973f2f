"""Who may make an account, and what kind they get."""

from typing import Any, cast

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse

from motet.accounts import invitations
from motet.accounts.identity import Guesses
from motet.accounts.models import Invitation, Person

# allauth's own limit for an address takes a lock, and turns away whoever waits a second for it.
SIGN_INS = Guesses("sign-ins", per_browser=15, per_address=600)


def held_invitation(request: HttpRequest) -> Invitation | None:
    return invitations.find(request.session.get("invitation", ""))


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.OPEN_SIGNUP or held_invitation(request) is not None

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        SIGN_INS.count(request)
        super().pre_authenticate(request, **credentials)

    def get_login_redirect_url(self, request: HttpRequest) -> str:
        in_a_class = cast(Person, request.user).memberships.exists()
        return reverse("classes" if in_a_class else settings.LOGIN_REDIRECT_URL)

    def save_user(
        self, request: HttpRequest, user: Person, form: Any, commit: bool = True
    ) -> Person:
        super().save_user(request, user, form, commit=False)  # slow hashing, outside the lock
        with transaction.atomic():
            invitation = held_invitation(request)
            if invitation and invitations.use_up(invitation):
                user.is_superuser = invitation.kind == Invitation.Kind.OWNER
                user.save()
                invitations.accepted.send(Invitation, invitation=invitation, person=user)
            elif settings.OPEN_SIGNUP:
                user.save()
            else:
                raise ImmediateHttpResponse(redirect("account_signup"))
        request.session.pop("invitation", None)
        return user
