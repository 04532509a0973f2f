"""What the other settings are worked out from."""

from pathlib import Path

import environ

from motet.runtime.data_folder import data_folder, secret_key

env = environ.Env()
PACKAGE_DIR = Path(__file__).parent.parent
DATA_DIR = data_folder()

DEBUG = env.bool("MOTET_DEBUG", False)
SECRET_KEY = env.str("MOTET_SECRET_KEY", "") or secret_key(DATA_DIR)
REDIS_URL = env.str("REDIS_URL", "")
