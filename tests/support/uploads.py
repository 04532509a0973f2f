"""An upload of many files, sent as the library's page sends it."""

import uuid

from tests.support.server import eventually

AT_ONCE = 50


def tune(number):
    """A short ABC tune. No two numbers below 4,096 give the same notes."""
    notes = "".join("CDEFGABc"[number >> shift & 7] for shift in (0, 3, 6, 9))
    return f"X:{number}\nT:Tune {number}\nL:1/4\nK:C\n{notes}|GEDC|\n\n".encode()


class Upload:
    def __init__(self, person, count, **body):
        self.person, self.path = person, f"/uploads/{uuid.uuid4()}"
        person.api("PUT", self.path, json={"title": "Folder", "files": count} | body)

    @classmethod
    def of(cls, person, files, **body):
        """Send files, given by their paths, and wait until they are read."""
        upload, files = cls(person, len(files), **body), list(files.items())
        for first in range(0, len(files), AT_ONCE):
            upload.send(dict(files[first : first + AT_ONCE]), first)
        upload.ended()
        return upload

    def send(self, files, first=0, **form):
        form = {"first": first, "paths": list(files), "problems": [""] * len(files)} | form
        sent = [("files", ("file", content)) for content in files.values()]
        return self.person.api("POST", f"{self.path}/files", data=form, files=sent)

    def now(self):
        return self.person.api("GET", self.path)

    def ended(self):
        return eventually(lambda: not (now := self.now())["reading"] and now)

    def results(self):
        files = self.person.api("GET", f"{self.path}/files?limit=200")
        return {file["path"]: file for file in files}

    def keep_both(self, **body):
        self.person.api("POST", f"{self.path}/keep", json=body)
        return self.ended()
