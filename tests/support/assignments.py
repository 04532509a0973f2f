"""An assignment on a running site, and the steps that people take in it."""

import uuid
from datetime import UTC, datetime, timedelta

# For the beginners' template: answers that earn 2, 1 and 0 points on its second rule.
FULL = "It mostly moves by step, and big leaps are rare."
HALF = "stepwise"
NONE = "It wiggles along."


def hours_from_now(hours):
    return (datetime.now(UTC) + timedelta(hours=hours)).isoformat()


class Assignment:
    def __init__(self, classroom, **body):
        self.classroom, self.teacher = classroom, classroom.teacher
        body = body or {"template": "beginners"}
        setup = self.teacher.api("POST", f"{classroom.path}/assignments", json=body)
        self.id = setup["facts"]["id"]
        self.path = f"/assignments/{self.id}"  # in the API; with a final slash, its page

    @property
    def items(self):
        return self.teacher.api("GET", self.path)["items"]

    def item(self, number):
        """The API's path for a rule or criterion, counting from 1."""
        return f"{self.path}/items/{self.items[number - 1]['id']}"

    def change(self, **changes):
        self.teacher.api("PATCH", self.path, json=changes)
        return self

    def publish(self, **changes):
        return self.change(published=True, **changes)

    def allow(self, pupil, **changes):
        self.teacher.api("PATCH", f"{self.path}/pupils/{pupil.id}", json=changes)

    def paper(self, pupil):
        return pupil.api("GET", f"{self.path}/paper")

    def save(self, pupil, text, number=2, version=None):
        """Type an answer over `version`, or else the latest. Gives the response."""
        paper = self.paper(pupil)
        item = paper["items"][number - 1]["id"]
        latest = paper["drafts"].get(str(item), {"version": 0})["version"]
        body = {"known": text, "new": "", "version": latest if version is None else version}
        return pupil.http.put(f"/api{self.path}/drafts/{item}", json=body)

    def hand_in(self, pupil, text=None, **body):
        """Gives the response."""
        if text:
            assert self.save(pupil, text).json()["saved"]
        versions = {item: draft["version"] for item, draft in self.paper(pupil)["drafts"].items()}
        body = {"key": uuid.uuid4().hex, "versions": versions} | body
        return pupil.http.post(f"/api{self.path}/hand-ins", json=body)

    def marks(self, number=2):
        return {
            mark["name"]: mark for mark in self.teacher.api("GET", f"{self.item(number)}/marks")
        }

    def give(self, pupil, number=2, attempt=1, **given):
        path = f"/api{self.item(number)}/marks/{pupil.id}"
        return self.teacher.http.put(path, json={"attempt": attempt, **given})

    def standings(self):
        results = self.teacher.api("GET", f"{self.path}/results")
        return {pupil["name"]: pupil["standing"] for pupil in results["pupils"]}

    def propose(self, pupil, keyword, number=2, idea=0, **more):
        item = self.items[number - 1]["id"]
        body = {"item": item, "idea": idea, "keyword": keyword, "reason": "It means the same."}
        return pupil.http.post(f"/api{self.path}/proposals", json=body | more)

    def decide(self, proposal, accepted=True):
        path = f"{self.path}/proposals/{proposal['id']}/decision"
        return self.teacher.api("PUT", path, json={"accepted": accepted})
