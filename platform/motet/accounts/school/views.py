"""What happens once the provider has said who someone is."""

import time
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.utils import perform_login
from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve
from django.views.decorators.cache import never_cache

from motet.accounts.forms import NameForm
from motet.accounts.models import Person
from motet.accounts.school import linking
from motet.accounts.school.claims import Newcomer
from motet.classes.joining import open_door
from motet.errors import RefusedError

PATIENCE = 600  # seconds. After that, someone else may be sitting at this computer.


class NewAccountForm(NameForm):
    code = forms.CharField(
        label="Class code",
        max_length=40,
        required=False,
        widget=forms.TextInput({"class": "code", "autocomplete": "off", "spellcheck": "false"}),
    )


class LinkForm(forms.Form):
    username = forms.CharField(
        max_length=150,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )
    password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )


def arrive(request: HttpRequest, who: Newcomer) -> HttpResponse:
    person = Person.objects.filter(school_id=who.school_id).first()
    if person is None:
        request.session["newcomer"] = time.time(), who.model_dump()
        return redirect("school_welcome")
    if request.user.is_authenticated and request.user != person:
        messages.error(request, "That school account belongs to another account here.")
        return redirect("account")
    return _sign_in(request, person, who)


@never_cache
def welcome(request: HttpRequest) -> HttpResponse:
    """A first visit: make an account, or prove by its password that one here is theirs."""
    since, fields = request.session.get("newcomer", (0, None))
    if time.time() - since > PATIENCE:
        return redirect("account_login")
    who, signed_in = Newcomer(**fields), request.user.is_authenticated
    role, key = linking.role_for(request, who), _class_key(who.next)
    linking_up = signed_in or "password" in request.POST
    new = NewAccountForm(None if linking_up else request.POST or None, initial={"name": who.name})
    new.fields["name"].help_text = "What your teachers and classmates will see."
    new.fields["code"].required = role is None
    if key or role == Person.Role.MEMBER:
        del new.fields["code"]
    old = LinkForm(
        request.POST or None if linking_up else None,
        initial={"username": request.user.get_username()},
    )
    form = old if linking_up else new
    if form.is_valid():
        try:
            answer = _link if linking_up else _make
            return _sign_in(request, answer(request, who, {"code": key} | form.cleaned_data), who)
        except RefusedError as error:
            form.add_error(None, str(error))
        except forms.ValidationError as error:
            form.add_error(None, error)
    context = {"who": who, "role": role, "has_key": bool(key), "new": new, "old": old}
    return render(request, "account/school_welcome.html", context)


def _make(request: HttpRequest, who: Newcomer, given: dict[str, Any]) -> Person:
    classroom = open_door(request, given["code"]) if given["code"] else None
    return linking.make_account(request, who, given["name"], classroom)


def _link(request: HttpRequest, who: Newcomer, given: dict[str, Any]) -> Person:
    person: Person | None = get_adapter().authenticate(
        request, username=given["username"], password=given["password"]
    )
    if person is None:
        raise RefusedError("That username and password do not match.")
    linking.link(person, who)
    messages.success(request, f"From now on, you can sign in with {settings.SCHOOL_NAME}.")
    return person


def _sign_in(request: HttpRequest, person: Person, who: Newcomer) -> HttpResponse:
    request.session.pop("newcomer", None)
    response: HttpResponse = perform_login(request, person, redirect_url=who.next)
    request.session.set_expiry(0)  # it ends with the browser, as coming back takes one press
    return response


def _class_key(path: str | None) -> str | None:
    """Someone who began at a class's QR code has no code to type."""
    try:
        match = resolve(path or "/")
    except Resolver404:
        return None
    return match.kwargs.get("key") if match.url_name == "join_class" else None
