"""What each release stored must open whole in this one, and what a later one stores must not."""

import json
import sqlite3
import zlib
from contextlib import closing

import pytest

from tests.faults.keeping import RELEASES
from tests.faults.surveying import sign_in, survey, within
from tests.support.server import Server


@pytest.mark.parametrize("kept", RELEASES, ids=lambda kept: kept.folder.name)
def test_a_kept_database_opens_whole(kept, tmp_path):
    kept.unpack(tmp_path)
    names, room = kept["names"], kept["names"]["room"]
    with Server(tmp_path) as site:
        people = sign_in(site, names)
        assert within(kept["survey"], survey(people, names)) == kept["survey"]

        room_id = room.split("/")[-1]
        people["Teacher"].edit(room_id, type="undo")
        people["Ada"].edit(room_id, type="redo")
        arrangement = people["Ada"].arrangement(room_id)
        assert (arrangement.get("tempo"), arrangement["swing"]) == (None, 60)
        assert people["Ada"].api("GET", f"{room}/mix")["song"]["parts"]
        passages = f"{names['style']}/rules/{kept['survey']['rules'][0]}"
        assert people["Teacher"].api("GET", passages)["bars"]
        assert "Traceback" not in site.output


def test_what_a_later_release_stored_is_refused_by_name(tmp_path):
    database, names = RELEASES[-1].unpack(tmp_path), RELEASES[-1]["names"]
    with closing(sqlite3.connect(database)) as rows, rows:
        fragment, revision = rows.execute(
            "SELECT id, revision_id FROM library_piece WHERE kind = 'rhythm'"
        ).fetchone()
        later = zlib.compress(json.dumps({"version": 99}).encode())
        rows.execute("UPDATE library_revision SET data = ? WHERE id = ?", (later, revision))
        rows.execute("UPDATE rules_style SET chords = json_set(chords, '$.version', 99)")
        rows.execute("UPDATE rooms_room SET format = 99")
    with Server(tmp_path) as site:
        teacher = sign_in(site, names)["Teacher"]
        for path, kind in {
            f"/library/{fragment}/notes": "song",
            f"{names['style']}/trace": "rulebook",
            f"{names['room']}/log": "room",
            f"{names['room']}/history": "room",
        }.items():
            response = teacher.http.get(f"/api{path}")
            assert response.status_code == 409, path
            assert f"This {kind} was stored by a newer Motet (format 99" in response.text
