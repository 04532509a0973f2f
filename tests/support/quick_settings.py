"""The real settings, but for passwords: hashing each properly takes a third of a second."""

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from motet.settings import *  # noqa: F403


class QuickHasher(PBKDF2PasswordHasher):
    iterations = 1000


PASSWORD_HASHERS = [f"{__name__}.QuickHasher"]
