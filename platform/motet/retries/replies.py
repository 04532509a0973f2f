"""Keeping replies where only their askers can find and read them."""

import base64
import json
from datetime import timedelta

from cryptography.fernet import Fernet
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from motet.retries.models import Reply

KEPT_FOR = timedelta(days=1)


class Slot:
    """The place of one request's reply."""

    def __init__(self, request: HttpRequest, key: str) -> None:
        # The CSRF token tells browsers apart. Unlike a cookie, a half-heard reply cannot change it.
        asker = request.headers.get("X-CSRFToken") or request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        name = json.dumps([asker, key, request.method, request.get_full_path()])
        digest = salted_hmac("motet.retries", name, algorithm="sha512").digest()
        self._id = digest[:32].hex()
        self._seal = Fernet(base64.urlsafe_b64encode(digest[32:]))

    def put(self, response: HttpResponse) -> None:
        """Raises IntegrityError if another copy of the request has got there first."""
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        head = json.dumps([response.status_code, dict(response.headers), cookies])
        sealed = self._seal.encrypt(f"{head}\n".encode() + response.content)
        Reply.objects.create(id=self._id, sealed=sealed)
        Reply.objects.filter(created__lt=timezone.now() - KEPT_FOR).delete()

    def get(self) -> HttpResponse | None:
        sealed = Reply.objects.filter(pk=self._id).values_list("sealed", flat=True).first()
        if sealed is None:
            return None
        head, _, content = self._seal.decrypt(bytes(sealed)).partition(b"\n")
        status, headers, cookies = json.loads(head)
        response = HttpResponse(content, status=status, headers=headers)
        for cookie in cookies:
            response.cookies.load(cookie)
        return response
