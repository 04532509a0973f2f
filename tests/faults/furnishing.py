"""One of everything that a site can store, made as people would make it."""

from tests.support.assignments import Assignment
from tests.support.classroom import Classroom
from tests.support.lessons import Lesson
from tests.support.person import Person, place, put, shelve, tempo
from tests.support.songs import backing_file, hymn_files, waltz_file

AWKWARD = "Zoë’s “100%” \\u0000 \\ 曲 🎵"  # for whatever carries text from one database to another


def furnish(site):
    """Gives the names by which `survey` finds it all again."""
    teacher = Person(site).sign_up(site.owner_link, "Teacher")
    teacher.invite("colleague")
    classroom = Classroom(teacher)
    ada, ben = classroom.pupils("Ada", "Ben")
    classroom.split(2)

    song = teacher.upload("waltz.musicxml", waltz_file())
    correction = {"key": [1, "minor"]}
    song = teacher.api("PUT", f"/library/{song['id']}/correction", json=correction)
    saving = {"song": song["song"], "kind": "rhythm", "bars": [1, 4], "name": AWKWARD}
    fragment = teacher.api("POST", "/fragments", json=saving)
    teacher.api("PATCH", f"/library/{fragment['id']}", json={"shared": True})
    folder = teacher.api("POST", "/collections", json={"title": "Dances", "pieces": [song["id"]]})
    share = {"pieces": [fragment["id"]], "collections": [folder["id"]], "shared": True}
    teacher.api("POST", "/shares", json={"classroom": classroom.id, **share})
    teacher.api("DELETE", f"/library/{teacher.upload('gone.mid', backing_file())['id']}")
    teacher.api("POST", f"{classroom.path}/teachers/link")

    style = teacher.start_style(hymn_files(), rules=2, n=2)
    teacher.learned(style)
    rule = teacher.api("GET", f"{style}/trace")["steps"][0]["id"]
    lesson = _lesson(classroom, style, rule, ada)
    room = _room(teacher, ada, song, fragment, style)
    return {
        "teacher": teacher.username,
        "cards": {"Ada": ada.card, "Ben": ben.card},
        "class": classroom.path,
        "room": f"/rooms/{room}",
        "ranking": _ranking(teacher),
        "style": style,
        "lesson": lesson.path,
        "assignments": _assignments(classroom, style, rule, lesson, room, ada, ben),
    }


def _room(teacher, pupil, song, fragment, style):
    room = teacher.open_room(title=AWKWARD)
    path = f"/rooms/{room}"
    guest = Person(teacher.server).join(link := teacher.share(room))
    pupil.join(link)
    teacher.edit(room, shelve(song), shelve(fragment), place("melody", song))
    teacher.edit(room, place("rhythm", fragment))
    seq = guest.edit(room, put("sections/a/name", AWKWARD))["seq"]
    teacher.api("PUT", f"{path}/history/{seq}/name", json={"name": "First try"})
    teacher.api("POST", f"{path}/styles", json={"ref": style.split("/")[-1]})
    pupil.edit(room, put("swing", 60))
    pupil.edit(room, type="undo")
    teacher.edit(room, tempo(132))
    teacher.api("PUT", f"{path}/claims", json={"place": "sections/a/slots/bass", "claimed": True})
    guest.api("POST", f"{path}/comments", json={"section": "a", "bar": 1, "words": AWKWARD})
    teacher.api("POST", f"{path}/history/{seq}/fork", json={"title": "A fork"})
    options = [{"label": str(qpm), "changes": [tempo(qpm)]} for qpm in (80, 120)]
    teacher.api("POST", f"{path}/polls", json={"question": "How fast?", "options": options})
    view = guest.api("GET", path)
    guest.api("PUT", f"{path}/polls/{view['polls'][0]['id']}/vote", json={"option": 1})
    teacher.api("PUT", f"{path}/members/{view['you']}", json={"standing": "listener"})
    pest = Person(teacher.server).join(link, "Pest").api("GET", path)["you"]
    teacher.api("DELETE", f"{path}/members/{pest}")
    return room


def _ranking(teacher):
    files = {"windows.mid": backing_file("open-windows"), "broken.mid": b"not music"}
    ranking = teacher.start_ranking(teacher.starter("slow-tide"), files)
    scored = [row["id"] for row in teacher.scored(ranking)["rows"] if row["score"]]
    link = teacher.api("POST", f"{ranking}/studies", json={"candidates": scored})["link"]
    listener, listening = Person(teacher.server), link.rstrip("/")
    for mark, sample in enumerate(listener.api("POST", listening), 2):
        marks = dict.fromkeys(("quality", "novelty", "complexity", "interaction"), mark)
        listener.api("PUT", f"{listening}/{sample['id']}", json=marks)
    return ranking


def _lesson(classroom, style, rule, pupil):
    body = {"title": "Our hymns", "rules": [rule], "classroom": classroom.id}
    teacher = classroom.teacher
    lesson = Lesson(teacher, teacher.api("POST", f"{style}/lessons", json=body))
    teacher.api("PATCH", lesson.path, json={"hidden": False})
    lesson.finish(pupil)
    return lesson


def _assignments(classroom, style, rule, lesson, room, ada, ben):
    teacher = classroom.teacher
    rules = Assignment(classroom, kind="rules", title="In words")
    asking = {"style": style.split("/")[-1], "rule": rule}
    teacher.api("POST", f"{rules.path}/rules", json=asking)
    rules.publish()
    rules.save(ben, "Only a draft", number=1).raise_for_status()
    rules.save(ada, AWKWARD, number=1).raise_for_status()
    rules.hand_in(ada).raise_for_status()
    rules.give(ada, number=1, points=1, comment="Nearly").raise_for_status()
    rules.change(due_now=True).change(discussing=True)
    proposal = rules.propose(ada, "wiggles", number=1).raise_for_status().json()[0]
    ada.api("PUT", f"{rules.path}/proposals/{proposal['id']}/vote", json={"agrees": True})

    progress = teacher.api("GET", f"{classroom.path}/lessons/progress")
    exercise = progress["lessons"][0]["exercises"][0]
    writing = Assignment(classroom, kind="writing", exercise=exercise).publish()
    writing.hand_in(ada).raise_for_status()
    mashup = Assignment(classroom, kind="mashup").publish()
    mashup.hand_in(ada, room=room).raise_for_status()
    mashup.give(ada, number=1, points=3).raise_for_status()
    return [each.path for each in (rules, writing, mashup)]
