"""What is handed in, as a copy that needs nothing else to be shown."""

from motet.schema import Schema


class Answer(Schema):
    item: int
    known: str
    new: str


class Copy(Schema):
    summary: str
    answers: list[Answer] = []
