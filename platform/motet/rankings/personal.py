"""A person's rankings and their listening studies, when their data is exported."""

from motet.accounts.data import Files, exporter, file_name
from motet.accounts.models import Person
from motet.library.personal import song_file
from motet.rankings import listing
from motet.studies.findings import ratings_csv


@exporter
def rankings(person: Person) -> Files:
    for number, ranking in enumerate(person.rankings.all(), 1):
        folder = f"rankings/{number} {file_name(ranking.title)}"
        yield f"{folder}/ranking.csv", listing.as_csv(ranking).content
        yield song_file(f"{folder}/song", ranking.revision.data)
        for candidate in ranking.candidates.iterator(10):
            path = f"{folder}/candidates/{file_name(candidate.name)}"
            if candidate.song:
                yield song_file(path, candidate.song)
            elif candidate.file:
                yield path, candidate.file
        for study in ranking.studies.all():
            yield f"{folder}/listeners' ratings.csv", ratings_csv(study).content
