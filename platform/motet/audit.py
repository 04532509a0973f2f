"""The log's record of who did what. People appear in it by id, never by name."""

import logging

from django.db.models import Model

logger = logging.getLogger(__name__)


def note(event: str, **facts: object) -> None:
    logger.info("%s", _line(event, facts))


def warn(event: str, **facts: object) -> None:
    """For a refusal that the owner may want to look into."""
    logger.warning("%s", _line(event, facts))


def _line(event: str, facts: dict[str, object]) -> str:
    told = {name: fact.pk if isinstance(fact, Model) else fact for name, fact in facts.items()}
    return " ".join([event, *(f"{name}={fact}" for name, fact in told.items() if fact is not None)])
