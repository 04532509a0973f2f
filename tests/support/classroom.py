"""A class on a running site, with its teacher and pupils."""

from websockets.sync.client import connect

from tests.support.person import Person


class Classroom:
    def __init__(self, teacher, title="Year 8 Music", time_zone="Europe/London"):
        self.teacher = teacher
        made = teacher.post_patiently("/api/classes", json={"title": title, "time_zone": time_zone})
        self.id = made.json()["id"]
        self.path = f"/classes/{self.id}"  # in the API; with a final slash, its page
        self.code = teacher.api("GET", f"{self.path}/door")["code"]

    def join(self, name):
        """A new pupil, signed in, with an `id` and a login `card`."""
        pupil = Person(self.teacher.server)
        pupil.card = pupil.api("POST", "/classes/join", json={"code": self.code, "name": name})[
            "card"
        ]
        pupil.username = pupil.card["username"]
        pupil.id = pupil.api("GET", self.path)["you"]
        return pupil

    def pupils(self, *names):
        return [self.join(name) for name in names]

    def enrol(self, size):
        """Add pupils from a list, without signing them in. Returns their ids."""
        names = [f"Pupil {number}" for number in range(1, size + 1)]
        return self.teacher.api("POST", f"{self.path}/pupils", json={"names": names})["ids"]

    def cards(self):
        """Login cards, by name."""
        return {
            card["name"]: card for card in self.teacher.api("GET", f"{self.path}/cards").values()
        }

    def names(self, of="pupils"):
        return [one["name"] for one in self.teacher.api("GET", f"{self.path}/people")[of]]

    def add_teacher(self, colleague):
        self.teacher.api("POST", f"{self.path}/teachers", json={"username": colleague.username})
        return colleague.api("GET", self.path)["you"]

    def split(self, count, deal=True):
        return self.teacher.api("POST", f"{self.path}/groups", json={"count": count, "deal": deal})[
            "groups"
        ]

    def preview(self, on=True):
        return self.teacher.api("PUT", f"{self.path}/preview", json={"on": on})

    def archive(self, archived=True):
        self.teacher.api("PATCH", self.path, json={"archived": archived})

    def listen(self, person):
        """A socket on which `recv()` gives the topic of each announcement."""
        cookies = "; ".join(f"{name}={value}" for name, value in person.http.cookies.items())
        url = f"ws://127.0.0.1:{person.server.port}{self.path}/socket"
        return connect(url, additional_headers={"Cookie": cookies}, proxy=None)
