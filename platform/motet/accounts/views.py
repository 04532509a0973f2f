from typing import Any, cast

from allauth.account import views as allauth
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from motet.accounts import invitations
from motet.accounts.forms import InvitationForm
from motet.accounts.models import Invitation, Person
from motet.accounts.signup import held_invitation
from motet.rates import Rate

CODE_TRIES = Rate("codes", 300)
NEW_INVITATIONS = Rate("invitations", 60)


class SignupView(allauth.SignupView):  # type: ignore[misc]
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "invitation": held_invitation(self.request)}


def accept(request: HttpRequest, code: str = "") -> HttpResponse:
    """Follow an invitation's link, or a code typed into the form."""
    CODE_TRIES.count(request.META["REMOTE_ADDR"])
    if invitation := invitations.find(code or request.POST.get("code", "")):
        request.session["invitation"] = invitation.code
    else:
        messages.error(request, "That code or link is mistyped, used up or out of date.")
    return redirect("account_signup")


@login_required
def invite(request: HttpRequest) -> HttpResponse:
    person = cast(Person, request.user)
    if not person.may_invite:
        raise PermissionDenied
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        NEW_INVITATIONS.count(person.pk)
        invitations.invite(sender=person, **form.cleaned_data)
        return redirect("invite")
    sent = Invitation.objects.open().filter(sender=person).order_by("-expires")
    return render(request, "account/invite.html", {"form": form, "invitations": sent})


@login_required
@require_POST
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    get_object_or_404(Invitation, pk=pk, sender=request.user).delete()
    return redirect("invite")
