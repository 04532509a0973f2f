import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from motet.classes.roster import Choice, preview
from motet.errors import RefusedError

NAMES = ["Ada Lovelace", "Zoë O'Neil", "José van der Berg"]
PARTS = [name.split(" ", 1) for name in NAMES]


def lines(pattern, heading="", end="\n"):
    rows = [pattern.format(f=first, s=surname, n=n) for n, (first, surname) in enumerate(PARTS, 1)]
    return heading + end.join(rows)


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def entries(data, **choice):
    return preview(data.encode() if isinstance(data, str) else data, Choice(**choice), {}).entries


def new(data, **choice):
    return [entry.name for entry in entries(data, **choice) if entry.status == "new"]


LISTS = {
    "typed": lines("{f} {s}"),
    "untidy": lines("  {f}\u00a0 {s} \u200b", "\n\n", "\r\n\r\n"),
    "numbered": lines("{n}. {f} {s}"),
    "under a title": lines("- {f} {s}", "Year 8 Music\n"),
    "along a line": lines("{f} {s}", end=", "),
    "from an e-mail": lines("{f} {s} <p{n}@school.example>", end="; "),
    "surname first": lines("{s}, {f}"),
    "surname first, with a heading": lines("{s}, {f}", "Surname, Forename\n"),
    "surname first, quoted": lines('{n},"{s}, {f}",8B', "ID,Student Name,Form\n"),
    "surname first, among semicolons": lines("{s}, {f};8B", "Name;Class\n"),
    "two columns": lines("{s},{f}", "Last name,First name\n"),
    "two columns, spaced": lines("{f}, {s}", "First name, Last name\n"),
    "two bare columns": lines("{n},{f},{s},8B"),
    "copied from a spreadsheet": lines("{s}\t{f}\t{n}", "Surname*\tForename(s)\tNo.\n"),
    "German": lines("{s};{f};1,{n}", "sep=;\nName;Vorname;Note\n"),
    "French": lines("{s};{f}", "NOM;Prénom\n"),
    "name and surname": lines("{f},{s}", "Name,Surname\n"),
    "first and whole names": lines("{f},{f} {s}", "First name,Full name\n"),
    "with others' names": lines("Mr Bell,{f} {s},Jo {s}", "Teacher name,Pupil,Parent name\n"),
    "a report": lines(",{f},{s}", "Hill School,,\nName:,8B,\n,,\n,Forename,Surname\n")
    + "\n,Total,3",
    "headings on each page": lines("{f},{s}", "First,Last\n", "\nFirst,Last\n"),
    "old Mac lines": lines("{f},{s}", "first_name,last_name\r", "\r"),
    "Excel on Windows": lines("{f};{s}", "Forename;Surname\r\n", "\r\n").encode("cp1252"),
    "UTF-16": lines("{f}\t{s}", "Forename\tSurname\n").encode("utf-16"),
    "Excel's UTF-8": lines("{f};{s}", "Forename;Surname\n").encode("utf-8-sig"),
    "a workbook": workbook(
        Notes=[["Read me first"]],
        Class=[["8B"], [], [None, "Forename", "Surname"], *([n, *p] for n, p in enumerate(PARTS))],
    ),
}


@pytest.mark.parametrize("how", LISTS)
def test_a_list_gives_the_same_names_however_it_was_saved(how):
    assert new(LISTS[how]) == NAMES


@pytest.mark.parametrize(
    "names",
    [
        ["王芳", "李娜"],
        ["أحمد علي", "Олена Шевченко"],
        ["Cher"],
        ["Pupil 1", "Pupil 2"],
        ["Page Turner", "Ada Child"],
    ],
)
def test_any_name_is_a_name(names):
    assert new("\n".join(names)) == names


@pytest.mark.parametrize("text", ["ID,First name,Last name,Form", "8B,2014-02-03\n8B,2014-05-13"])
def test_a_list_without_names_adds_nobody(text):
    assert new(text) == []


def test_one_row_copied_from_a_spreadsheet_is_one_pupil():
    assert new("101\tAda\tLovelace\t8B") == ["Ada Lovelace"]


def test_columns_without_headings_are_called_a_guess_and_can_be_swapped():
    data = lines("{s},{f}").encode()
    assert preview(data, Choice(), {}).guessed
    assert new(data, given=1, family=0) == NAMES


def test_accents_that_could_be_read_in_several_ways_come_with_a_choice():
    czech = "Antonín Dvořák\nLeoš Janáček".encode("cp1250")
    assert preview(czech, Choice(), {}).alphabet == "cp1252"
    assert new(czech, alphabet="cp1250") == ["Antonín Dvořák", "Leoš Janáček"]
    assert preview(LISTS["typed"].encode(), Choice(), {}).alphabet is None


def test_a_list_that_is_thick_with_accents_can_be_read_as_unicode():
    names = ["Zoë Bië Désä-Duçgôfô", "José García López"]
    assert new("\n".join(names).encode(), alphabet="utf_8") == names


def test_another_sheet_can_be_chosen():
    book = workbook(A=[["Name"], ["Ada"]], B=[["Name"], ["Ben"]])
    assert (new(book), new(book, sheet="B")) == (["Ada"], ["Ben"])


def test_a_repeated_row_is_left_out_and_a_namesake_is_told_apart():
    found = entries("ID,Name\n1,Sam Lee\n2,Sam Lee\n1,SAM LEE")
    assert [(entry.name, entry.status) for entry in found[:2]] == [
        ("Sam Lee", "new"),
        ("Sam Lee 2", "new"),
    ]
    assert (found[2].status, found[2].note) == ("doubtful", "Repeats row 2")


def test_a_long_name_loses_its_middle_and_says_so():
    [entry] = entries("Maria Anna Walburga Ignatia Theresia Mozart")
    assert entry.name == "Maria Walburga Ignatia Theresia Mozart"
    assert "Shortened" in entry.note


def packed(name, content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


REFUSED = {
    "no names": b" \n,,\n",
    "too large": b"Ada\n" * 600_000,
    "more than 2,000 rows": b"Ada\n" * 2001,
    "unpacks to more": packed("xl/sharedStrings.xml", b" " * (17 << 20)),
    "not an Excel workbook": packed("content.xml", b"<a/>"),
    "damaged": LISTS["a workbook"][:900],
    "old Excel": b"\xd0\xcf\x11\xe0" + bytes(100),
    "not a list": b"%PDF-1.7 names",
    "too long": b"A" * 200_000,
}


@pytest.mark.parametrize("why", REFUSED)
def test_what_is_no_class_list_is_refused_with_the_reason(why):
    with pytest.raises(RefusedError, match=why):
        entries(REFUSED[why])


@given(
    st.lists(st.sampled_from([*',;\t"\n\n 1é<', "Name", "Surname", "Ada", "Jr", "ID", "x" * 30]))
)
def test_any_text_gives_names_that_can_be_stored_or_a_refusal(pieces):
    try:
        names = [entry.name for entry in entries("".join(pieces))]
    except RefusedError:
        return
    assert all(1 <= len(name) <= 40 for name in names)
    assert len(set(names)) == len(names)


def test_importing_a_list_again_adds_only_the_newcomers(classroom):
    def add(text):
        files = {"file": ("list.csv", text.encode())}
        found = classroom.teacher.api("POST", f"{classroom.path}/roster", files=files)["entries"]
        body = {"names": [entry["name"] for entry in found]}
        added = classroom.teacher.api("POST", f"{classroom.path}/pupils", json=body)["ids"]
        return [entry["status"] for entry in found], added

    _, [ada, *_] = add(LISTS["typed"])
    classroom.teacher.api("PATCH", f"{classroom.path}/pupils/{ada}", json={"name": "Addy"})
    before = classroom.cards()
    statuses, added = add(LISTS["surname first"].upper() + "\nBritten, Ben")
    assert statuses == ["present"] * 3 + ["new"]
    assert len(added) == 1
    assert before.items() < classroom.cards().items()
