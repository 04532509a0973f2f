from django import forms
from django.http import HttpRequest

from motet.accounts.models import Person
from motet.schema import one_line


class LineField(forms.CharField):
    def to_python(self, value: object) -> str:
        return one_line(super().to_python(value) or "")


class NameForm(forms.Form):
    """Asked of a guest at a room's door, and as the first part of signing up."""

    field_order = ["name"]
    name = LineField(
        label="Your name",
        max_length=40,
        help_text="What others in a room will see. A first name is enough.",
        widget=forms.TextInput({"autocomplete": "given-name", "autofocus": True}),
    )

    def signup(self, request: HttpRequest, user: Person) -> None:
        user.name = self.cleaned_data["name"]
        user.save(update_fields=["name"])


class InvitationForm(forms.Form):
    label = LineField(label="Who is it for?", max_length=60)
