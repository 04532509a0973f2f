"""What people type stays text, wherever it goes."""

import csv
import io
import json
import re
import zipfile
from email.message import Message
from xml.etree import ElementTree

import pytest

import music
from tests.motet.access.bodies import CANARY, HOSTILE
from tests.motet.access.table import REQUESTS
from tests.support.person import put
from tests.support.songs import waltz_file

SAVED = [
    row
    for row in REQUESTS
    if row.caller and re.search(r"/(download|csv|export)$", row.route) and row.verb == "GET"
]
ENGRAVED = [row for row in REQUESTS if row.verb == "GET" and re.search("notation|print", row.route)]
UNSTORABLE = ["a\0b", "a\ud800b", "a\udc00"]


def fit_for_any_system(name):
    return not re.search(r'[\\/:*?"<>|\0-\x1f]|^\.|\.$', name) and len(name.encode()) < 256


def check_csv(content, separator=","):
    rows = csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator)
    for cell in (cell for row in rows for cell in row):
        assert not re.match(r"\s*[=+@-]", cell) or re.fullmatch(r"-[\d.e-]+", cell), cell


def check_xml(content):
    assert not [each for each in ElementTree.fromstring(content).iter() if each.get("onerror")]
    assert b"<img" not in content


def check_xlsx(content):
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml")


def check_zip(content):
    for name in zipfile.ZipFile(io.BytesIO(content)).namelist():
        assert all(map(fit_for_any_system, name.split("/"))), name


CHECKS = {
    "csv": check_csv,
    "svg": check_xml,
    "musicxml": check_xml,
    "xlsx": check_xlsx,
    "zip": check_zip,
    "mid": music.read_bytes,
}


def test_every_download_has_a_safe_name_and_holds_names_as_text(world):
    planted = set()
    for row in SAVED:
        response, header = row.call(world, row.caller), Message()
        header["Content-Disposition"] = response.headers["content-disposition"]
        name = header.get_filename()
        assert header.get_content_disposition() == "attachment", row
        assert fit_for_any_system(name), name
        CHECKS[ending := name.rpartition(".")[2]](response.content)
        if b"planted" in response.content or "planted" in name or CANARY in name:
            planted.add(ending)
    assert planted == CHECKS.keys()  # or a check has had nothing to find


def test_notation_holds_names_as_text(world):
    world.teacher.edit(world.room, put("sections/a/name", HOSTILE))
    for row in ENGRAVED:
        assert "<img src=x" not in row.call(world, row.caller).text, row


@pytest.mark.parametrize("title", ["a\r\nSet-Cookie: b=c", "\u202edim.exe", "NUL", "合唱" * 60])
def test_a_title_cannot_bend_a_files_name(world, title):
    room = world.other.open_room(title=title)
    response, header = world.other.http.get(f"/api/rooms/{room}/download?format=midi"), Message()
    header["Content-Disposition"] = response.headers["content-disposition"]
    assert "b" not in response.cookies
    assert fit_for_any_system(name := header.get_filename())
    assert name.endswith(".mid")
    assert not name.startswith(("NUL.", "\u202e"))


def spoilt(body, text):
    """Copies of some JSON, with `text` in place of each of its first few strings."""
    written = json.dumps(body)
    for found in list(re.finditer(r'"(?:\\.|[^"\\])*"', written))[:6]:
        yield written[: found.start()] + json.dumps(text) + written[found.end() :]


def test_text_that_no_database_stores_is_refused_in_every_body(world):
    teacher = world.teacher
    for turn, row in enumerate(row for row in REQUESTS if row.verb != "GET"):
        body, url = row.body(world, teacher), row.url(world)
        tries = [{"content": c} for c in spoilt(body.get("json"), UNSTORABLE[turn % 3])]
        tries += [{"data": body["data"] | {name: "a\0"}} for name in body.get("data", ())]
        for sent in tries:
            answer = teacher.http.request(row.verb, url, **sent)
            assert (answer.status_code, "NUL" in answer.text) == (400, True), (row, sent)


@pytest.mark.parametrize(
    ("verb", "path", "sent"),
    [
        ("GET", "/api/search?q=a%00", {}),
        ("GET", "/api/lessons/a%00", {}),
        ("GET", "/library/shared/a%00/", {}),
        ("POST", "/account/login/", {"data": {"login": "a\0", "password": "b"}}),
        ("PUT", "/api/me", {"content": '{"name": "a\\u0000"}'.encode("utf-16")}),
        ("PUT", "/api/me", {"content": b'{"name": "a\xed\xa0\x80"}'}),
    ],
)
def test_and_wherever_else_it_is_put(world, verb, path, sent):
    assert world.other.http.request(verb, path, **sent).status_code == 400


def test_and_on_a_socket(world):
    with world.teacher.socket(world.room) as socket:
        for text in UNSTORABLE:
            for change in (put("sections/a/name", text), put(f"sections/{text}/name", "A")):
                socket.send(type="edit", id="spoilt", changes=[change])
                assert socket.expect("receipt")["refused"]


def test_a_nul_inside_a_file_is_left_out_of_its_title(world):
    content = waltz_file("midi", title="Nul_led").replace(b"Nul_led", b"Nul\0led")
    assert world.other.upload("a\x01b.mid", content)["title"].isprintable()


def test_escapes_that_only_look_unstorable_are_kept(world):
    for title in ("a\\u0000", "🎵 \\ud800"):
        body = json.dumps({"title": title})
        assert world.other.api("POST", "/rooms", content=body)["title"] == title


@pytest.mark.parametrize("separator", [",", ";"])
def test_a_csv_holds_no_formula_whichever_mark_a_spreadsheet_splits_it_at(world, separator):
    names = ["Al;=1+1", "@SUM(A1)", "+1 Bo", "-1+Cy"]
    world.other.api("POST", f"/classes/{world.others_classroom}/pupils", json={"names": names})
    path = f"/api/classes/{world.others_classroom}/gradebook/download?format=csv"
    content = world.other.http.get(path).content
    assert b"SUM" in content
    check_csv(content, separator)
