"""Carrying login cards and sessions over to a site that has another secret key."""

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.utils.crypto import salted_hmac

from motet.accounts.models import CARD, Person
from motet.accounts.phrases import reseeded

SESSION_SALT = "django.contrib.auth.models.AbstractBaseUser.get_session_auth_hash"


def rekey(old_key: str) -> None:
    """Every printed card goes on working, and everyone who was signed in still is."""
    if old_key == settings.SECRET_KEY:
        return
    # A session holds a digest of its person's password, made with the key.
    digests = {}
    for person in Person.objects.only("password").iterator():
        before = salted_hmac(SESSION_SALT, person.password, old_key, algorithm="sha256").hexdigest()
        if person.password.startswith(CARD):
            seed = reseeded(person.password.removeprefix(CARD), old_key, settings.SECRET_KEY)
            person.password = CARD + seed
            person.save(update_fields=["password"])
        digests[str(person.pk), before] = person.get_session_auth_hash()

    store = SessionStore()
    for session in Session.objects.iterator():
        try:
            data = signing.loads(session.session_data, old_key, store.key_salt)
        except signing.BadSignature:  # it was already of no use
            continue
        if digest := digests.get((data.get(SESSION_KEY), data.get(HASH_SESSION_KEY))):
            data[HASH_SESSION_KEY] = digest
        session.session_data = store.encode(data)
        session.save(update_fields=["session_data"])
