"""Django settings. Everything that an owner may change comes from the environment."""

from motet.settings.data import *
from motet.settings.environment import *
from motet.settings.logs import *
from motet.settings.pages import *
from motet.settings.security import *
from motet.settings.tasks import *

INSTALLED_APPS = [
    "motet",
    "motet.accompany",
    "motet.accounts",
    "motet.assignments",
    "motet.backups",
    "motet.classes",
    "motet.jobs",
    "motet.lessons",
    "motet.library",
    "motet.owner",
    "motet.partner",
    "motet.rankings",
    "motet.retries",
    "motet.rooms",
    "motet.rules",
    "motet.search",
    "motet.studies",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "channels",
    "django_vite",
    "ninja",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "motet.runtime.static.StaticFiles",
    "motet.retries.middleware.only_once",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "motet.runtime.text.StorableText",
    "motet.pages.RefusalPages",
]
ROOT_URLCONF = "motet.urls"
ASGI_APPLICATION = "motet.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
DATA_UPLOAD_MAX_NUMBER_FILES = DATA_UPLOAD_MAX_NUMBER_FIELDS = 2100  # a whole style's pieces
