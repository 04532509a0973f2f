"""Celery."""

from motet.settings.environment import REDIS_URL, env

DEVICE = env.str("MOTET_DEVICE", "") or "auto"  # for workers: cpu, cuda or cuda:N

# The seconds after which a silent worker is taken for dead. Embedded workers live and die with the
# server, so a laptop's disk is spared most of their signs of life.
WORKER_SILENCE = env.float("MOTET_WORKER_SILENCE", 6) if REDIS_URL else 180

CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # a worker waits for Redis for as long as it takes
CELERY_BROKER_CHANNEL_ERROR_RETRY = True
CELERY_TASK_PUBLISH_RETRY_POLICY = {"max_retries": 1, "interval_start": 0}  # a sender does not
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_IMPORTS = ["motet.jobs.tasks", "motet.rooms.tasks"]
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, float] = (
    {"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 5, "socket_keepalive": True}
    if REDIS_URL
    else {"polling_interval": 0.01}
)
