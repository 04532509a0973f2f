"""Templates and static files."""

from typing import Any

from motet.settings.environment import DATA_DIR, PACKAGE_DIR, env

SOUNDFONT = env.str("MOTET_SOUNDFONT", "")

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
