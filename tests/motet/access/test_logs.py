"""The log says what happened, and holds none of the secrets that were about when it did."""

import re
import sqlite3
import subprocess
from contextlib import closing

import httpx

from tests.support.classroom import Classroom
from tests.support.person import PASSWORD
from tests.support.school import CLIENT_SECRET
from tests.support.server import MOTET, own_environment


def test_a_days_log_is_useful_and_holds_no_secret(school):
    owner, pupil, classroom = school.owner, school.person(), Classroom(school.owner)
    joining = {"code": classroom.code, "name": "Zebedee"}
    card = pupil.api("POST", "/classes/join", json=joining)["card"]
    id = pupil.api("GET", classroom.path)["you"]
    link, invitation = owner.share(owner.open_room(recipe=None)), owner.invite("colleague")
    school.person().sign_in(card["username"], "a mistyped password")
    school.person().sign_in("a password in the wrong box", "anything at all")
    pupil.http.post(link, headers={"X-CSRFToken": ""})
    pupil.http.get(invitation)
    back = httpx.post(school.leave_for_provider(pupil), data={"sub": "zed"}).headers["location"]
    school.person().http.get(back)
    database = school.server.folder / "data" / "motet.sqlite3"
    with closing(sqlite3.connect(database, timeout=30, isolation_level=None)) as direct:
        direct.execute("ALTER TABLE rooms_room_barred RENAME TO hidden")
        assert pupil.http.get(link).status_code == 500
        direct.execute("ALTER TABLE hidden RENAME TO rooms_room_barred")
    cookies = [*owner.http.cookies.values(), *pupil.http.cookies.values()]
    reset = owner.api("POST", f"/owner/people/{id}/password")

    log = school.server.output
    for line in (
        f"started version=.* database=sqlite workers=embedded url={school.url}",
        f"signed in person={id} address=127.0.0.1",
        f"wrong password person={id} address=127.0.0.1",
        r"Forbidden \(CSRF.*: POST /join/<slug:key>/ person=",
        "school sign-in failed cause=stale",
        f"Internal Server Error: GET /join/<slug:key>/ person={id}\n  Traceback",
        "no such table: rooms_room_barred",
        rf"reset a password by=\d+ person={id}",
    ):
        assert re.search(line, log), line
    secrets = [
        *(PASSWORD, card["password"], reset["password"], "mistyped", "wrong box", "Zebedee"),
        *(classroom.code, link.split("/")[2], invitation.split("/")[3], CLIENT_SECRET, *cookies),
        *re.findall(r"(?:code|state)=([^&]+)", back),
        (database.parent / "secret_key").read_text(),
    ]
    assert [secret for secret in secrets if secret in log] == []


CARELESS = r"""
import json, logging, os
from django.test import RequestFactory

def fail(name, *words, **more):
    try:
        raise ValueError(*words)
    except ValueError:
        logging.getLogger(name).exception("failed: %s", words, **more)

fail("celery.worker", os.environ["REDIS_URL"], "PLANTED/2", os.environ["MOTET_SECRET_KEY"])
fail("psycopg.pool", "password=PLANTED1", "amqp://guest:PLANTED4@host")
fail("uvicorn.error", "GET /hear/PLANTED5aaaaaaaaaaaaaa/print/?code=PLANTED6")
fail("motet.jobs", "duplicate key\nDETAIL:  Key (code)=(PLANTED7) already exists.")
request = RequestFactory().post("/", {"password": "PLANTED8"}, content_type="application/json")
request.COOKIES["motet_session"], _ = "PLANTED9", request.body
fail("django.request", "PLANTED8", "PLANTED9", extra={"request": request})
logging.getLogger("motet").warning("%s", "a name\n2030-01-01 ERROR forged \x1b[2J")
logging.getLogger("motet").info("chatter")
"""


def test_nor_can_a_careless_library_put_one_there(tmp_path):
    environment = own_environment(
        tmp_path,
        DATABASE_URL="postgres://motet:PLANTED1@127.0.0.1:1/motet",
        REDIS_URL="redis://:PLANTED%2F2@127.0.0.1:1",
        MOTET_SECRET_KEY="PLANTED3",
        MOTET_LOG_LEVEL="warning",
    )
    command = [MOTET, "manage", "shell", "-c", CARELESS]
    log = subprocess.run(
        command, env=environment, capture_output=True, text=True, check=True
    ).stderr
    assert log.count("Traceback") == 5
    assert not re.search("PLANTED|chatter|\x1b|^2030", log, re.MULTILINE), log
