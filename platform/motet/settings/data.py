"""The database, the cache and the channel layer."""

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
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels.layers.InMemoryChannelLayer",
            # One channel carries every broadcast, and stays in a group until it leaves.
            "CONFIG": {"capacity": 100_000, "group_expiry": 10**9},
        }
    }
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 20_000},  # it holds the rate limits' counters
        }
    }
