"""A write that carries an `Idempotency-Key` header can be sent again safely.

Its reply is stored in the same transaction as its work. So if the process dies, or the answer is
lost on the way, a second copy finds either nothing done or the first one's reply.
"""

from collections.abc import Callable

from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from motet.retries.replies import Slot
from motet.runtime.transactions import whole_request

View = Callable[[HttpRequest], HttpResponseBase]


def only_once(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        key = request.headers.get("Idempotency-Key")
        if not key or request.method in ("GET", "HEAD", "OPTIONS"):
            return get_response(request)
        slot = Slot(request, key)
        if earlier := slot.get():
            return earlier
        try:
            response = _answer(get_response, request, slot)
        except IntegrityError:
            if earlier := slot.get():
                return earlier
            raise
        # It may have been refused only because its other copy had just succeeded.
        return (400 <= response.status_code < 500 and slot.get()) or response

    return middleware


def _answer(get_response: View, request: HttpRequest, slot: Slot) -> HttpResponseBase:
    with whole_request() as work:
        response = get_response(request)
        if response.status_code >= 500:
            work.abandon()
        elif work.wrote and response.status_code < 400 and isinstance(response, HttpResponse):
            slot.put(response)
    return response
