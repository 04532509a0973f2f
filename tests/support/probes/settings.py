from tests.support.quick_settings import *  # noqa: F403

CELERY_IMPORTS = [*CELERY_IMPORTS, "tests.support.probes.steps"]  # noqa: F405
