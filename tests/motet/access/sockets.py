"""The calls that the table's rows for sockets stand for."""

from websockets.exceptions import ConnectionClosed

from tests.support.person import tempo

NOT_A_MEMBER = 4404


def cell_of(row, world, who):
    attempt = in_room if row.address.startswith("/rooms/") else in_class
    try:
        return "yes" if attempt(row.verb, world, getattr(world, who)) else "no"
    except ConnectionClosed as closed:
        return "shut" if closed.rcvd.code == NOT_A_MEMBER else str(closed)


def in_room(verb, world, person):
    change = tempo(60 + next(world.numbers) % 90)
    with person.socket(world.room) as socket:
        mine = socket.expect("presence")["person"]
        match verb:
            case "open":
                return True
            case "hear":
                world.teacher.edit(world.room, change)
                return socket.expect("edit")
            case "sync":
                socket.sync()
                return socket.expect("log")["arrangement"]
            case "touch":
                socket.send(type="touch", at="tempo")
                return socket.expect("presence", person=mine, at="tempo")
            case "edit":
                return not socket.edit(change)
            case "undo":
                socket.edit(change)
                return not socket.undo()
            case "redo":
                socket.edit(change)
                socket.undo()
                return not socket.redo()
            case "restore":
                return not socket.change(type="restore", seq=world.teacher.edit(world.room)["seq"])
            case "cue":
                socket.send(type="cue", id="cue", playing=False)
                socket.edit()  # a cue has no receipt unless it is refused, and this comes after
                return not any(m["type"] == "receipt" and m["refused"] for m in socket.unread)
    raise NotImplementedError(verb)


def in_class(verb, world, person):
    with world.the_class.listen(person) as socket:
        if verb == "overhear":
            world.in_class("POST", "/pupils", names=[f"Pupil {next(world.numbers)}"])
        world.in_class("PATCH", "", locked=False)
        heard = []
        while "class" not in heard:
            heard += socket.recv(timeout=60).split("\n")
        return verb != "overhear" or "people" in heard
