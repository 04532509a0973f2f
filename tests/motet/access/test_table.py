"""table.txt is true, and complete."""

import json
import subprocess
import sys

import pytest

from tests.motet.access import sockets
from tests.motet.access.bodies import BODIES, CANARY, password_of
from tests.motet.access.table import CAST, COMING_AND_GOING, ROWS, SECTIONS, cell_of, shape
from tests.motet.access.world import World
from tests.support.server import own_environment

STRANGERS = ["visitor", "other", "owner"]


def answer(row, world, who):
    if row.is_socket:
        return sockets.cell_of(row, world, who)
    response = row.call(world, who)
    world.visitor.forget()  # or the first thing that they made would leave them a guest
    cell = cell_of(response)
    if cell in ("yes", "go") and row.verb != "GET":
        world.used(row.names)
    has_link = any(name.endswith(("_key", "_code")) for name in row.names)
    may_see = cell == "yes" and (has_link or who not in STRANGERS or "/owner/" in row.address)
    return cell if may_see or CANARY.encode() not in response.content else f"{cell}, and a leak"


def check(section, ask):
    wrong = []
    for row in (row for row in ROWS if row.section == section):
        if (found := {who: ask(row, who) for who in CAST}) != row.cells:
            wrong.append(f"{row}: {[(who, it) for who, it in found.items() - row.cells.items()]}")
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("section", [name for name in SECTIONS if name != COMING_AND_GOING])
def test_each_call_is_answered_as_the_table_says(world, section):
    check(section, lambda row, who: answer(row, world, who))


def test_coming_and_going_are_answered_as_the_table_says(site, owner):
    world = World(site, owner)
    world.owner = world.second_owner()

    def ask(row, who):
        cell, person = answer(row, world, who), getattr(world, who)
        if who == "guest":
            world.guest = world.new_guest()
        elif who != "visitor" and str(row) == "POST /account/logout/":
            person.sign_in(person.username, password_of(person))
        elif str(row) == "POST /account/password/":
            vars(person).pop("card", None)
        return cell

    check(COMING_AND_GOING, ask)


def test_a_page_has_no_verb_that_the_table_lacks(world):
    """Django hands a page's view every verb. One with no row must be refused, or act as GET."""
    listed = {(row.verb, row.route) for row in ROWS}
    pages = {row.route: row for row in reversed(ROWS) if row.is_page}
    for row in pages.values():
        for verb, who in (("POST", "pupil"), ("DELETE", "other")):
            if (verb, row.route) not in listed and row.section != COMING_AND_GOING:
                assert cell_of(row.call(world, who, verb)) in (row.cells[who], "405"), (verb, row)


def test_the_table_names_every_route_and_message(tmp_path):
    command = [sys.executable, "-m", "tests.motet.access.routes"]
    known = json.loads(subprocess.check_output(command, env=own_environment(tmp_path)))
    listed = {f"{row.verb} {row.route}" for row in ROWS}
    assert {f"{verb} {shape(path)}" for verb, path in known["calls"]} - listed == set()
    assert set(map(shape, known["addresses"])) == {row.route for row in ROWS if not row.is_socket}
    assert BODIES.keys() - listed == set()
