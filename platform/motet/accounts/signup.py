"""Who may make an account, and what kind they get."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import redirect

from motet.accounts import invitations
from motet.accounts.models import Invitation, Person


def held_invitation(request: HttpRequest) -> Invitation | None:
    return invitations.find(request.session.get("invitation", ""))


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.OPEN_SIGNUP or held_invitation(request) is not None

    def save_user(
        self, request: HttpRequest, user: Person, form: Any, commit: bool = True
    ) -> Person:
        super().save_user(request, user, form, commit=False)  # slow hashing, outside the lock
        with transaction.atomic():
            invitation = held_invitation(request)
            if invitation and invitations.take_place(invitation):
                user.is_superuser = invitation.kind == Invitation.Kind.OWNER
                if invitation.kind == Invitation.Kind.CLASS:
                    user.role = Person.Role.PUPIL
            elif not settings.OPEN_SIGNUP:
                raise ImmediateHttpResponse(redirect("account_signup"))
            user.save()
        request.session.pop("invitation", None)
        return user
