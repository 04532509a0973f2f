from typing import Any, cast

from allauth.account import views as allauth
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from motet.accounts import invitations
from motet.accounts.api import get_account
from motet.accounts.forms import InvitationForm
from motet.accounts.identity import person_of
from motet.accounts.models import Invitation, Person
from motet.accounts.signup import held_invitation
from motet.errors import RefusedError
from motet.pages import app_page


def _plain(form: Any) -> Any:
    for field in form.fields.values():
        field.widget.attrs.pop("placeholder", None)  # allauth's only repeat their labels
    return form


class LoginView(allauth.LoginView):  # type: ignore[misc]
    def get_form(self, *args: Any) -> Any:
        form = _plain(super().get_form(*args))
        form.fields["remember"].label = "Keep me signed in on this computer"
        return form


class SignupView(allauth.SignupView):  # type: ignore[misc]
    def get_form(self, *args: Any) -> Any:
        return _plain(super().get_form(*args))

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "invitation": held_invitation(self.request)}

    def closed(self) -> HttpResponse:
        return render(self.request, "account/signup_closed.html", status=403)


def account(request: HttpRequest) -> HttpResponse:
    if person_of(request) is None:
        return redirect_to_login(request.path)
    return app_page(request, "account", "Your account", initial=get_account(request))


@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    if not cast(Person, request.user).has_usable_password():
        raise RefusedError("You sign in with your school, which is where to change your password.")
    view = allauth.PasswordChangeView.as_view(success_url=reverse("account"))
    return cast(HttpResponse, view(request))


def accept(request: HttpRequest, code: str) -> HttpResponse:
    if invitation := invitations.find(code):
        request.session["invitation"] = invitation.code
    else:
        messages.error(request, "That link is mistyped, used up or out of date.")
    return redirect("account_signup")


@login_required
def invite(request: HttpRequest) -> HttpResponse:
    person = cast(Person, request.user)
    if not person.may_invite:
        raise PermissionDenied
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        invitations.invite(Invitation.Kind.COLLEAGUE, person, form.cleaned_data["label"])
        return redirect("invite")
    sent = Invitation.objects.open().filter(sender=person).order_by("-expires")
    return render(request, "account/invite.html", {"form": form, "invitations": sent})


@login_required
@require_POST
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    get_object_or_404(Invitation, pk=pk, sender=request.user).delete()
    return redirect("invite")
