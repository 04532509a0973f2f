"""The table's cast, and the things that its rows name. Each is made when it is first needed."""

import json
from functools import cache
from functools import cached_property as made
from itertools import count
from urllib.parse import quote, urlencode
from uuid import uuid4

from tests.motet.access.bodies import COMMENT, HOSTILE, POLL, PRIVATE
from tests.motet.access.schoolwork import Schoolwork
from tests.support.classroom import Classroom
from tests.support.person import Person, shelve, tempo
from tests.support.songs import backing_file, hymn_files, waltz_file
from tests.support.uploads import Upload


def last_step(link):
    return link.strip("/").rpartition("/")[2]


def id_of(person):
    return person.api("POST", "/rooms", json={})["you"]


class World(Schoolwork):
    zero, one, melody, section, soprano, bass = 0, 1, "melody", "a", "S", "B"
    chorales = "chorales"

    def __init__(self, site, owner):
        self.site, self.owner, self.numbers = site, owner, count(1)
        self.visitor = Person(site)
        self.teacher, self.other = self.colleague("Teacher"), self.colleague("Other")
        self.room = self.new_room()
        self.the_class = Classroom(self.teacher, PRIVATE)
        self.pupil, self.classmate = self.the_class.pupils(f"{HOSTILE} Ada", f"{HOSTILE} Ben")
        self.classroom, self.pupil_id = self.the_class.id, self.pupil.id
        self.guest = self.new_guest()
        self.let_in(self.room)

    def colleague(self, name):
        person = Person(self.site).sign_up(self.owner.invite("colleague"), name)
        person.api("PUT", "/me", json={"name": f"{HOSTILE} {name}"})
        return person

    def second_owner(self):
        person = self.colleague("Deputy")
        self.owner.api("PATCH", f"/owner/people/{id_of(person)}", json={"role": "owner"})
        return person

    def new_guest(self):
        return Person(self.site).join(self.teacher.share(self.room), f"{HOSTILE} Guest")

    def used(self, names):
        for name in names:
            if "spare" in name:
                vars(self).pop(name, None)

    # Rooms

    def new_room(self, title=PRIVATE):
        return self.teacher.open_room(title=title)

    def let_in(self, room):
        link, path = self.teacher.share(room), f"/rooms/{room}"
        self.guest.join(link, f"{HOSTILE} Guest")
        self.pupil.join(link)
        self.teacher.api("PUT", f"{path}/members/{self.pupil_id}", json={"standing": "listener"})
        return room

    def in_room(self, verb="GET", path="", **body):
        return self.teacher.api(verb, f"/rooms/{self.room}{path}", json=body or None)

    @made
    def spare_room(self):
        return self.let_in(self.new_room())

    @made
    def pupils_room(self):
        return self.pupil.open_room(title=PRIVATE)

    @made
    def guest_id(self):
        return self.guest.api("GET", f"/rooms/{self.room}")["you"]

    @made
    def spare_member(self):
        return self.new_guest().api("GET", f"/rooms/{self.room}")["you"]

    @made
    def spare_version(self):
        seq = self.teacher.edit(self.room, tempo(60 + next(self.numbers) % 90))["seq"]
        self.in_room("PUT", f"/history/{seq}/name", name=HOSTILE)
        return seq

    @made
    def spare_comment(self):
        self.in_room("POST", "/comments", **COMMENT)
        return max(comment["id"] for comment in self.in_room()["comments"])

    def new_poll(self):
        self.in_room("POST", "/polls", **POLL)
        return max(poll["id"] for poll in self.in_room()["polls"])

    def new_join_key(self):
        return last_step(self.teacher.share(self.new_room(HOSTILE)))

    poll, spare_poll = made(new_poll), made(new_poll)
    join_key, spare_join_key = made(new_join_key), made(new_join_key)

    @made
    def hear_key(self):
        view = self.teacher.api("PATCH", f"/rooms/{self.new_room()}", json={"listen_shared": True})
        return last_step(view["listen_link"])

    # The library

    @made
    def upload(self):
        job = self.teacher.send_file("waltz.musicxml", waltz_file(title=PRIVATE))
        piece = self.teacher.api("GET", f"/library/{job['result']}")
        self.teacher.edit(self.room, shelve(piece))
        return piece | {"job": job["id"]}

    @made
    def pupils_upload(self):
        return self.pupil.upload("waltz.mid", waltz_file("midi", title=f"{PRIVATE} 2"))

    piece = property(lambda self: self.upload["id"])
    song = property(lambda self: self.upload["song"])
    job = property(lambda self: self.upload["job"])
    pupils_piece = property(lambda self: self.pupils_upload["id"])
    pupils_song = property(lambda self: self.pupils_upload["song"])
    starter = made(lambda self: self.teacher.starter("k545")["id"])

    def new_piece(self):
        title = f"{PRIVATE} {next(self.numbers)}"
        return self.teacher.upload(f"{HOSTILE}.mid", waltz_file("midi", title=title))["id"]

    spare_piece = made(new_piece)
    new_id = property(lambda self: uuid4())
    spare_drop = made(lambda self: last_step(Upload(self.teacher, 1, title=PRIVATE).path))

    @made
    def class_piece(self):
        share = {"classroom": self.classroom, "pieces": [self.new_piece()], "shared": True}
        self.teacher.api("POST", "/shares", json=share)
        return share["pieces"][0]

    @made
    def spare_collection(self):
        return self.teacher.api("POST", "/collections", json={"title": PRIVATE})["id"]

    def new_fragment(self, name=PRIVATE, kind="melody"):
        body = {"song": self.song, "kind": kind, "name": name}
        return self.teacher.api("POST", "/fragments", json=body)["id"]

    fragment = made(new_fragment)

    @made
    def fragment_key(self):
        starter = self.teacher.starter("amazing-grace")["song"]
        body = {"song": starter, "kind": "melody", "name": HOSTILE}
        path = f"/library/{self.teacher.api('POST', '/fragments', json=body)['id']}"
        return last_step(self.teacher.api("PATCH", path, json={"shared": True})["link"])

    # Composing

    @property
    def a_take(self):
        return {
            "song": self.song,
            "part": 0,
            "start": 1,
            "end": 4,
            "ensemble": "choir",
            "number": 0,
        }

    a_work = property(lambda self: {"kind": "tune", "seed": {"song": self.song}, "bars": 4})
    take = property(lambda self: urlencode(self.a_take))
    work = property(lambda self: quote(json.dumps(self.a_work)))

    # Rankings

    @made
    def ranking(self):
        files = {
            f"{HOSTILE} {slug}.mid": backing_file(slug) for slug in ("slow-tide", "mirror-ball")
        }
        path = self.teacher.start_ranking(self.teacher.starter("slow-tide"), files, title=PRIVATE)
        return last_step(path)

    @made
    def spare_ranking(self):
        return last_step(self.teacher.start_ranking(self.upload))

    @made
    def candidates(self):
        return [row["id"] for row in self.teacher.scored(f"/rankings/{self.ranking}")["rows"]]

    candidate = property(lambda self: self.candidates[0])

    @made
    def spare_candidate(self):
        path, known = f"/rankings/{self.ranking}", self.candidates
        self.teacher.add_files(path, {"late.mid": backing_file(late=4 * next(self.numbers))})
        return max({row["id"] for row in self.teacher.scored(path)["rows"]} - {*known})

    @made
    def ranking_key(self):
        path = f"/rankings/{self.ranking}"
        return last_step(self.teacher.api("PATCH", path, json={"shared": True})["link"])

    def new_study(self):
        path = f"/rankings/{self.ranking}/studies"
        return self.teacher.api("POST", path, json={"candidates": self.candidates})

    a_study, spare_study = made(new_study), made(lambda self: self.new_study()["id"])
    study = property(lambda self: self.a_study["id"])
    study_key = property(lambda self: last_step(self.a_study["link"]))
    sample = made(lambda self: self.teacher.api("GET", f"/listen/{self.study_key}")[0]["id"])

    # Styles

    @made
    def style(self):
        path = self.teacher.start_style(hymn_files(3), title=PRIVATE, rules=2, n=2)
        self.teacher.learned(path)
        return last_step(path)

    @made
    def spare_style(self):
        return last_step(self.teacher.start_style(title=PRIVATE, songs=[self.song], rules=1))

    @made
    def style_key(self):
        path = f"/styles/{self.style}"
        return last_step(self.teacher.api("PATCH", path, json={"shared": True})["link"])

    # Invitations

    invitation_code = made(lambda self: last_step(self.teacher.invite("colleague")))

    @made
    def spare_invitation(self):
        self.teacher.invite("colleague")
        page = self.teacher.http.get("/account/invite/").text
        return page.partition("/withdraw/")[0].rpartition("/")[2]


shared_world = cache(World)
