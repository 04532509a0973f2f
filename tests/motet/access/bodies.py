"""A body that each route would accept, or a function of the world and the caller that gives one."""

import uuid

from tests.support.person import PASSWORD, tempo

# In every name and title: a formula, markup, a path, and what ends a quotation.
HOSTILE = "=1<img src=x id=planted>&\"'/..\\"
# In whatever only the teacher's room and class may see.
CANARY = "xyzzy"
PRIVATE = f"{HOSTILE} {CANARY}"

COMMENT = {"section": "a", "bar": 1, "words": PRIVATE}
OPTIONS = [{"label": f"{HOSTILE}{qpm}", "changes": [tempo(qpm)]} for qpm in (80, 90)]
POLL = {"question": PRIVATE, "options": OPTIONS}
RUBRIC = {"ideas": [{"claim": HOSTILE, "keywords": ["steps"], "points": 1}], "edition": 0}
CRITERION = {"title": HOSTILE, "points": 5}
ROOM, CLASS, LESSON = "/api/rooms/{}", "/api/classes/{}", "/api/lessons/{}"
WORK = "/api/assignments/{}"


def sent(**fields):
    return {"json": fields}


def form(**fields):
    return {"data": fields}


def plan(w, p):
    bench = w.teacher.api("GET", f"/lessons/{w.lesson}/plan")
    return sent(plan=bench["plan"], version=bench["version"])


def hand_in(w, p):
    paper = p.http.get(f"/api/assignments/{w.set}/paper").json()
    versions = {item: draft["version"] for item, draft in paper.get("drafts", {}).items()}
    return sent(key=uuid.uuid4().hex, versions=versions)


def password_of(p):
    return p.card["password"] if hasattr(p, "card") else PASSWORD


def new_password(w, p):
    return form(oldpassword=password_of(p), password1=PASSWORD, password2=PASSWORD)


def login(w, p):
    card = w.open_class.join(f"Pupil {next(w.numbers)}").card
    return form(login=card["username"], password=card["password"])


BODIES = {
    "POST /api/rooms": sent(title=HOSTILE),
    f"PATCH {ROOM}": sent(title=PRIVATE),
    f"PUT {ROOM}/members/{{}}": sent(standing="editor"),
    f"POST {ROOM}/log": lambda w, p: sent(
        type="edit", id=uuid.uuid4().hex, changes=[{"at": ["sections", "a", "name"], "to": HOSTILE}]
    ),
    f"POST {ROOM}/audition": sent(changes=[tempo(90)]),
    f"POST {ROOM}/shelf": sent(section="a"),
    f"POST {ROOM}/fragments": lambda w, p: sent(song=w.song, kind="melody", name=HOSTILE),
    f"POST {ROOM}/styles": sent(ref="chorales"),
    f"PUT {ROOM}/history/{{}}/name": sent(name=HOSTILE),
    f"POST {ROOM}/history/{{}}/fork": sent(title=HOSTILE),
    f"PUT {ROOM}/claims": lambda w, p: sent(
        place=f"sections/a/slots/{'drums' if p is w.teacher else 'bass'}", claimed=True
    ),
    f"POST {ROOM}/comments": sent(**COMMENT),
    f"POST {ROOM}/polls": sent(**POLL),
    f"PUT {ROOM}/polls/{{}}/vote": sent(option=0),
    f"PUT {ROOM}/polls/{{}}/winner": sent(option=0),
    "POST /join/{}/": form(name=f"{HOSTILE} Guest"),
    # The library
    "POST /api/library": {"files": {"file": ("a.mid", b"")}},
    "PATCH /api/library/{}": sent(title=PRIVATE),
    "PUT /api/library/{}/correction": sent(lead=1),
    "POST /api/fragments": lambda w, p: sent(song=w.song, kind="rhythm", name=PRIVATE),
    "POST /api/shares": lambda w, p: sent(
        classroom=w.classroom, pieces=[w.class_piece], shared=True
    ),
    "POST /api/collections": sent(title=HOSTILE),
    "PATCH /api/collections/{}": sent(title=PRIVATE),
    "PUT /api/uploads/{}": sent(title=HOSTILE, files=1),
    "PATCH /api/uploads/{}": sent(reading=True),
    "POST /api/uploads/{}/files": form(first=0, paths=[HOSTILE], problems=[""])
    | {"files": {"files": ("a", b"")}},
    "POST /api/uploads/{}/keep": sent(),
    "POST /api/deleted-pieces": lambda w, p: sent(pieces=[] if p is w.teacher else [w.piece]),
    "POST /api/deleted-pieces/restore": sent(pieces=None),
    # Composing and accompanying
    "POST /api/compose": lambda w, p: sent(**w.a_work),
    "POST /api/compose/seed": sent(played=[[0, 1, 60]]),
    "POST /api/compose/answer": sent(played=[[0, 1, 60]]),
    "POST /api/compose/keep": lambda w, p: sent(work=w.a_work),
    "POST /api/accompaniments/ranking": lambda w, p: sent(**w.a_take, takes=[w.a_take]),
    "POST /api/accompaniments/room": lambda w, p: sent(**w.a_take),
    # Rankings and styles
    "POST /api/rankings": lambda w, p: sent(song=w.song),
    "PATCH /api/rankings/{}": sent(title=PRIVATE),
    "POST /api/rankings/{}/files": {"files": {"files": ("a.mid", b"")}},
    "POST /api/rankings/{}/songs": lambda w, p: sent(song=w.song),
    "POST /api/rankings/{}/chords": lambda w, p: sent(chords="D A", texture=w.song),
    "POST /api/rankings/{}/studies": lambda w, p: sent(candidates=w.candidates),
    "PATCH /api/studies/{}": sent(open=False),
    "PUT /api/listen/{}/{}": sent(quality=1, novelty=2, complexity=3, interaction=4),
    "POST /api/styles": lambda w, p: form(title=PRIVATE, songs=[w.song], rules=1, sequence_rules=1),
    "PATCH /api/styles/{}": sent(title=PRIVATE),
    "POST /api/styles/{}/pieces": lambda w, p: form(title=PRIVATE, songs=[w.song], rules=1),
    # Classes
    "POST /api/classes": sent(title=HOSTILE),
    f"PATCH {CLASS}": sent(title=PRIVATE),
    f"PUT {CLASS}/preview": sent(on=False),
    f"POST {CLASS}/roster": {"files": {"file": ("a.csv", b"Cy")}},
    f"POST {CLASS}/pupils": sent(names=["Cy"]),
    f"PATCH {CLASS}/pupils/{{}}": sent(name=HOSTILE),
    f"PUT {CLASS}/pupils/{{}}/group": sent(group=None),
    f"POST {CLASS}/teachers": lambda w, p: sent(username=w.teacher.username),
    f"POST {CLASS}/groups": sent(count=1, deal=False),
    # Lessons
    "POST /api/phrases/notation": sent(phrase={"pitch": [[60]], "lengths": [1]}),
    f"PATCH {LESSON}": sent(live=""),
    f"POST {LESSON}/copies": sent(),
    f"PUT {LESSON}/questions/{{}}": sent(choice="a"),
    f"PUT {LESSON}/exercises/{{}}": lambda w, p: sent(pitch=w.task["start"]),
    f"PUT {LESSON}/plan": plan,
    f"POST {LESSON}/plan/step": sent(id="new", rule="A"),
    f"POST {LESSON}/plan/exercise": sent(checks=["fifths"], kind="repair"),
    f"POST {LESSON}/next": sent(),
    "POST /api/styles/{}/lessons": lambda w, p: sent(
        title=PRIVATE, rules=["A"], classroom=w.classroom
    ),
    "POST /api/personal-lessons": lambda w, p: sent(classroom=w.classroom),
    # Assignments
    f"POST {CLASS}/assignments": sent(),
    f"PATCH {WORK}": sent(title=PRIVATE, instructions=HOSTILE),
    f"POST {WORK}/rules": sent(style="chorales", rule="S"),
    f"PUT {WORK}/items/{{}}/rubric": sent(**RUBRIC),
    f"PUT {WORK}/items/{{}}/position": sent(position=1),
    f"POST {WORK}/criteria": sent(**CRITERION),
    f"PUT {WORK}/items/{{}}/criterion": sent(**CRITERION),
    f"PUT {WORK}/drafts/{{}}": sent(known=HOSTILE, new="", version=0),
    f"POST {WORK}/hand-ins": hand_in,
    f"POST {WORK}/items/{{}}/marks": sent(attempts={}),
    f"PUT {WORK}/items/{{}}/marks/{{}}": sent(attempt=1, points=2),
    f"PATCH {WORK}/pupils/{{}}": sent(comment=HOSTILE),
    f"POST {WORK}/proposals": lambda w, p: sent(
        item=w.due_item, idea=0, keyword=w.new_keyword(), reason=HOSTILE
    ),
    f"PUT {WORK}/proposals/{{}}/vote": sent(agrees=True),
    f"PUT {WORK}/proposals/{{}}/decision": sent(accepted=True),
    # Accounts
    "PUT /api/me": lambda w, p: sent(name=p.http.get("/api/me").json().get("name", "Nobody")),
    "DELETE /api/me": lambda w, p: sent(password=password_of(p)),
    "PATCH /api/owner/people/{}": sent(active=True),
    "POST /api/owner/invitations": sent(label=HOSTILE),
    "POST /account/invite/": form(label=HOSTILE),
    "POST /account/login/": login,
    "POST /account/signup/": form(name="Cy", username="cy", password1=PASSWORD, password2=PASSWORD),
    "POST /account/password/": new_password,
    "POST /api/classes/join": lambda w, p: sent(
        code=w.open_class.code, name=f"Pupil {next(w.numbers)}"
    ),
}
