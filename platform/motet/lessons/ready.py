"""The ready lessons. Each gets its row when someone first opens it."""

from lattice.memory import remembered
from lattice.rules import Collection
from lattice.teaching import READY
from motet.lessons.models import Lesson, built_in
from motet.rules.built_in import BUILT_IN
from motet.rules.models import SCOPES, Style


def ready_lesson(slug: str) -> Lesson:
    source = READY[slug].course.source
    style = next(ref for ref, each in BUILT_IN.items() if each.source == source)
    content = _content(slug, built_in(style).music)
    lesson, _ = Lesson.objects.get_or_create(
        slug=slug, defaults={"style": style, "content": content}
    )
    if lesson.content != content:  # another version of Motet made it
        lesson.content = content
        lesson.save(update_fields=["content"])
    return lesson


def rules_of(style: Style, difficulty: float | None = None) -> list[str]:
    """The ids in a style's traces: of single chords, and then of what follows them."""
    traces = (style.book(scope).turned(difficulty) for scope in SCOPES)
    return list(dict.fromkeys(rule.id for trace in traces for rule in trace.rules))


@remembered
def _content(slug: str, music: Collection) -> dict[str, object]:
    return READY[slug].lesson(music).model_dump(mode="json")
