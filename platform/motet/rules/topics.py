"""The curriculum's findings, as far as they have got."""

from typing import Self

from django.http import Http404
from pydantic import TypeAdapter

from lattice import curriculum
from motet.rules.built_in import BUILT_IN
from motet.rules.excerpts import Excerpt, songs_of
from motet.rules.models import Examination, Style
from motet.schema import Schema

FINDINGS = TypeAdapter(list[curriculum.Finding])


class Curriculum(Schema):
    topics: int
    findings: list[curriculum.Finding]  # fewer than `topics` while a new site works them out
    tally: curriculum.Tally

    @classmethod
    def so_far(cls) -> Self:
        stored = Examination.objects.values_list("findings", flat=True).first()
        findings = FINDINGS.validate_python(stored or [])
        return cls(
            topics=len(curriculum.TOPICS), findings=findings, tally=curriculum.tally(findings)
        )

    def examples(self, number: int) -> list[Excerpt]:
        if not 1 <= number <= len(self.findings):
            raise Http404
        finding = self.findings[number - 1]
        slug = next(slug for slug, each in BUILT_IN.items() if each.source == finding.topic.source)
        load = songs_of(Style.objects.light().get(slug=slug))
        return [
            Excerpt.of(load(e.key), (e.first_bar, e.last_bar), e.marks, title=e.title)
            for e in finding.examples
        ]
