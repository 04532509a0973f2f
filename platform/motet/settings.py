"""Django settings. Everything that an owner may change comes from the environment."""

from pathlib import Path
from typing import Any

import environ

from motet.runtime.data_folder import data_folder, secret_key

env = environ.Env()
PACKAGE_DIR = Path(__file__).parent
DATA_DIR = data_folder()

DEBUG = env.bool("MOTET_DEBUG", False)
SECRET_KEY = env.str("MOTET_SECRET_KEY", "") or secret_key(DATA_DIR)
ALLOWED_HOSTS = env.list("MOTET_ALLOWED_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])
OPEN_SIGNUP = env.bool("MOTET_OPEN_SIGNUP", False)
SOUNDFONT = env.str("MOTET_SOUNDFONT", "")
REDIS_URL = env.str("REDIS_URL", "")

INSTALLED_APPS = [
    "motet",
    "motet.accompany",
    "motet.accounts",
    "motet.assignments",
    "motet.classes",
    "motet.jobs",
    "motet.lessons",
    "motet.library",
    "motet.partner",
    "motet.rankings",
    "motet.rooms",
    "motet.rules",
    "motet.studies",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "channels",
    "django_vite",
    "ninja",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "motet.runtime.static.StaticFiles",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "motet.pages.RefusalPages",
]
ROOT_URLCONF = "motet.urls"
ASGI_APPLICATION = "motet.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
DATA_UPLOAD_MAX_NUMBER_FILES = DATA_UPLOAD_MAX_NUMBER_FIELDS = 2100  # a whole style's pieces

# Data, messages and tasks

SQLITE = {
    "ENGINE": "motet.runtime.sqlite",
    "NAME": DATA_DIR / "motet.sqlite3",
    "CONN_MAX_AGE": 60,
    "OPTIONS": {
        # Writers queue for the lock up front, and a commit survives a power cut.
        "timeout": 20,
        "transaction_mode": "IMMEDIATE",
        "init_command": "PRAGMA journal_mode=WAL;PRAGMA synchronous=FULL",
    },
}
DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db() if env.str("DATABASE_URL", "") else SQLITE
}
if "postgresql" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {"min_size": 2, "max_size": 20}

CHANNEL_LAYERS: dict[str, dict[str, Any]]
CACHES: dict[str, dict[str, Any]]
if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL]},
        }
    }
    CACHES = {
        "default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": REDIS_URL}
    }
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "motet.runtime.layers.ThreadSafeLayer"}}
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 20_000},  # it holds the rate limits' counters
        }
    }
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.01}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_IMPORTS = ["motet.jobs.tasks", "motet.rooms.tasks"]

# People

AUTH_USER_MODEL = "accounts.Person"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "rooms"
ACCOUNT_ADAPTER = "motet.accounts.signup.Adapter"
ACCOUNT_SIGNUP_FORM_CLASS = "motet.accounts.forms.NameForm"
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
# A whole school signs in from one address, so `accounts.signup` counts attempts by browser instead.
ACCOUNT_RATE_LIMITS = {"login": None, "signup": "200/m/ip", "login_failed": "5/5m/key"}
SESSION_COOKIE_AGE = 90 * 24 * 3600  # a guest's session is their only key to their rooms
# Cookies ignore ports, so these names keep clear of other Django sites on the same computer.
SESSION_COOKIE_NAME = "motet_session"
CSRF_COOKIE_NAME = "motet_csrf"

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "motet.accounts.identity.page_context",
            ]
        },
    }
]
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"  # filled only by collectstatic, for a proxy that wants the files
STATIC_ROOT.mkdir(exist_ok=True)
WHITENOISE_USE_FINDERS = True  # served from the package, with no collectstatic step
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/(app/assets|sound)/"
DJANGO_VITE: dict[str, dict[str, Any]] = {
    "default": {
        "static_url_prefix": "app",
        "manifest_path": PACKAGE_DIR / "static" / "app" / "manifest.json",
    }
}
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "script-src": ["'self'", "'wasm-unsafe-eval'"],  # the synthesizer's sample decoder
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A refused request is routine, and its path may hold an invitation's code.
    "loggers": {
        "django": {"handlers": []},
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # the page says why
    },
}
