"""What is logged, and where."""

from django.core.exceptions import ImproperlyConfigured

from motet.settings.environment import env

LOG_LEVEL = env.str("MOTET_LOG_LEVEL", "").upper() or "INFO"
if LOG_LEVEL not in ("DEBUG", "INFO", "WARNING", "ERROR"):
    raise ImproperlyConfigured("MOTET_LOG_LEVEL must be debug, info, warning or error.")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "motet.runtime.logs.Discreet"}},
    "filters": {"brief": {"()": "motet.runtime.outages.Brief"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "filters": ["brief"],
            "formatter": "discreet",
            "level": LOG_LEVEL,
        }
    },
    # Libraries stay at warnings whatever the level: below that, they print addresses and cookies.
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "motet": {"level": LOG_LEVEL},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},  # most refusals are routine
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # the page says why
    },
}
