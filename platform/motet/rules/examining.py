"""Putting the curriculum's topics to the test, in short steps."""

from dataclasses import asdict

from lattice import curriculum
from lattice.memory import remembered
from lattice.rules import Collection, Rulebook, split
from motet.jobs.steps import MORE, Store
from motet.rules.learning import studied, timer
from motet.rules.models import Examination, Style


def advance(sources: dict[str, Style]) -> Store | None:
    """Do a step, or return None if every topic has its finding."""
    exam = Examination.objects.get()
    if len(exam.findings) == len(curriculum.TOPICS):
        return None
    books = [Rulebook.from_json(text) for text in exam.books]
    # A topic is discovered only by a teacher that has not seen the tunes it is then tested on.
    training = _training(sources["chorales"].music)
    if books and not books[-1].ready:
        exam.books[-1] = studied(training, books[-1]).to_json()
    elif len(books) < len(curriculum.TEACHERS):
        exam.books.append(Rulebook.start(training, curriculum.TEACHERS[len(books)]).to_json())
    else:
        rules, is_late = [rule for book in books for rule in book.trace.rules], timer()
        for topic in curriculum.TOPICS[len(exam.findings) :]:
            finding = curriculum.examine(topic.number, sources[topic.source].music, rules)
            exam.findings.append(asdict(finding))
            if is_late():
                break

    def store() -> str:
        exam.save()
        return MORE

    return store


@remembered
def _training(chorales: Collection) -> Collection:
    return split(chorales)[0]
