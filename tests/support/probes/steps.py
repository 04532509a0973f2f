"""Loaded by the workers. A probe's label is the folder that it reports to."""

import os
import signal
import time
from pathlib import Path

from motet.jobs.steps import step


@step("probe")
def probe(job):
    folder = Path(job.label)
    with (folder.parent / "started").open("a") as log:
        print(folder.name, job.done, os.getpid(), file=log)
    if (folder / "deadly").exists():
        os.kill(os.getpid(), signal.SIGKILL)
    while (folder / "held").exists():
        time.sleep(0.02)
    return str
