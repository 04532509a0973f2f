"""Who may see and change a style. To anyone else it does not exist."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from motet.accounts.identity import person_of, rate_key
from motet.errors import RefusedError
from motet.links import ID, KEY
from motet.rates import Rate
from motet.rules.built_in import BUILT_IN
from motet.rules.models import Style

# Generous, since a class with no accounts counts as one address and a knob asks several things.
QUESTIONS = Rate("questions about rules", 6000)


def own_style(request: HttpRequest, ref: str) -> Style:
    if not ID.fullmatch(ref) or (person := person_of(request)) is None:
        raise Http404
    return get_object_or_404(Style.objects.light(), pk=ref, owner=person)


def readable_style(request: HttpRequest, ref: str) -> Style:
    """By its id, for its owner. By its link's key or a built-in style's slug, for anyone."""
    QUESTIONS.count(rate_key(request))
    if ref in BUILT_IN:
        if style := Style.objects.light().filter(slug=ref).first():
            return style
        raise RefusedError("This new site is still getting ready. Try again in a moment.", 409)
    if KEY.fullmatch(ref):
        return get_object_or_404(Style.objects.light(), key=ref)
    return own_style(request, ref)
