"""The database, the cache and the channel layer."""

import uuid
from typing import Any

from motet.settings.environment import DATA_DIR, REDIS_URL, env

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
POSTGRESQL_OPTIONS = {
    "application_name": f"motet {uuid.uuid4().hex[:8]}",  # so a restore can see who is running
    # The backend decides how long to go on waiting, and each caller prompts another try.
    "pool": {"min_size": 2, "max_size": 20, "timeout": 1, "reconnect_timeout": 0},
    # A host that loses power never says goodbye.
    "connect_timeout": 5,
    "keepalives_idle": 15,
    "keepalives_interval": 5,
    "tcp_user_timeout": 30_000,
}
DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db() if env.str("DATABASE_URL", "") else SQLITE
}
if "postgresql" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["ENGINE"] = "motet.runtime.postgresql"
    DATABASES["default"]["OPTIONS"] = POSTGRESQL_OPTIONS | DATABASES["default"].get("OPTIONS", {})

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
        "default": {
            "BACKEND": "motet.runtime.cache.RedisOrMemory",
            "LOCATION": REDIS_URL,
            "OPTIONS": {"socket_connect_timeout": 2, "socket_timeout": 2},
        }
    }
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "motet.runtime.layers.LastingLayer"}}
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 20_000},  # it holds the rate limits' counters
        }
    }
