"""The folder that holds the embedded database and the secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    folder = Path(os.environ.get("MOTET_DATA_DIR") or platformdirs.user_data_dir("motet"))
    folder = folder.expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """The folder's key, made at first start. Processes that start together get the same one."""
    path = folder / "secret_key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text().strip()
