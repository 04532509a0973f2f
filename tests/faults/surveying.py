"""What a furnished site holds, read back through its API.

It takes only what was stored, and leaves out whatever a better algorithm may work out differently.
"""

import hashlib
import json

from tests.support.person import Person


def sign_in(site, names):
    """The teacher, by password, and the pupils, by their login cards."""
    people = {name: Person(site) for name in ("Teacher", *names["cards"])}
    people["Teacher"].sign_in(names["teacher"])
    for name, card in names["cards"].items():
        people[name].sign_in(card["username"], card["password"])
    return people


def survey(people, names):
    teacher, ada = people["Teacher"], people["Ada"]

    def get(path, person=teacher):
        return person.api("GET", path)

    room, ranking, style, lesson = (names[name] for name in ("room", "ranking", "style", "lesson"))
    view = get(room)
    return {
        "library": [
            pick(piece, "title kind link correction") | notes(get(f"/library/{piece['id']}/notes"))
            for piece in get("/library")["pieces"]
            if not piece["slug"]
        ],
        "shared": sorted(
            piece["title"] for piece in get("/library", ada)["pieces"] if piece["shared_by"]
        ),
        "collections": [pick(each, "title pieces") for each in get("/shelves", ada)["collections"]],
        "rooms": sorted(each["title"] for each in get("/rooms")),
        "room": pick(view, "title link listeners claims comments polls versions styles"),
        "members": sorted(member["name"] for member in view["members"]),
        "arrangement": pick(get(f"{room}/log")["arrangement"], "shelf tempo swing"),
        "history": [
            pick(edit["entry"], "seq id name words created") | pick(edit, "changes")
            for edit in get(f"{room}/history")
        ],
        "version": notes(get(f"{room}/history/{view['versions'][0]['seq']}")["mix"]["song"]),
        "ranking": sorted([row["name"], row["problem"]] for row in teacher.scored(ranking)["rows"]),
        "studies": [pick(study, "link raters samples") for study in get(f"{ranking}/studies")],
        "style": pick(get(style), "title state pieces method"),
        "rules": [step["id"] for step in get(f"{style}/trace")["steps"]],
        "cards": get(f"{names['class']}/cards"),
        "groups": [pick(each, "title room") for each in get(f"{names['class']}/groups")["groups"]],
        "lesson": [pick(step, "title text") for step in get(f"{lesson}/plan")["plan"]["steps"]],
        "answers": get(lesson, ada)["screens"],
        "drafts": get(f"{names['assignments'][0]}/paper", people["Ben"])["drafts"],
        "proposals": get(f"{names['assignments'][0]}/proposals"),
        "assignments": [_assignment(get, path, ada) for path in names["assignments"]],
    }


def _assignment(get, path, pupil):
    paper = get(f"{path}/paper", pupil)
    copy = get(f"{path}/hand-ins/{paper['receipts'][0]['id']}")
    marks = get(f"{path}/pupils/{paper['pupil']}")
    return pick(paper, "receipts") | {
        "title": paper["facts"]["title"],
        "answers": copy["answers"],
        "mashup": copy["mashup"] and notes(copy["mashup"]["song"]),
        "writing": copy["writing"] and copy["writing"]["manuscript"]["phrase"]["pitch"],
        "marks": [pick(mark, "points confirmed comment history") for mark in marks],
    }


def pick(found, names):
    return {name: found[name] for name in names.split()}


def notes(song):
    parts = [part["notes"] for part in song["parts"]]
    digest = hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]
    return {"notes": sum(map(len, parts)), "digest": digest}


def within(old, new):
    """`new`, less any fields that the API has gained since `old` was surveyed."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: within(old[name], new[name]) for name in old if name in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [within(*pair) for pair in zip(old, new, strict=True)]
    return new
