"""Builds the front end into a wheel or sdist, so that installing one needs no Node."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class FrontEnd(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        from_sdist = (root / "PKG-INFO").exists()  # which already holds the bundle
        if version == "editable" or from_sdist:
            return
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError(
                "Building Motet from its source needs Node 20.19 or later. A wheel needs none."
            )
        # Vite is a development dependency, which NODE_ENV=production would leave out.
        for arguments in (["ci", "--include=dev", "--no-audit", "--no-fund"], ["run", "build"]):
            subprocess.run([npm, *arguments], cwd=root / "frontend", check=True)
