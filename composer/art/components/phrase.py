"""The phrase level's voice among the components: motifs return, and phrases end."""

from collections.abc import Callable, Iterator

from composer.art.components.base import Component, Limit, Moment, Nomination, Priority
from composer.art.scale import degree


class Phrase(Component):
    name = "phrase"
    about = "Brings motifs back, and brings each phrase to an end."

    def limits(self, moment: Moment) -> Iterator[Limit]:
        slot, key = moment.slot, moment.key
        if slot.motif is not None and slot.firm:
            priority = Priority.QUOTE if slot.quoted else Priority.MOTIF
            yield Limit(priority, lambda p: p == slot.motif, f"recall {slot.motif_source}")
        if not slot.goals:
            return
        goals, left = [degree(goal, key) for goal in slot.goals], slot.notes_to_goal

        def within(least: int, most: int) -> Callable[[int], bool]:
            return lambda p: any(least <= abs(degree(p, key) - goal) <= most for goal in goals)

        if left == 0:
            yield Limit(Priority.ENDING, slot.goals.__contains__, "end the phrase")
            yield Limit(Priority.POLISH, lambda p: p not in moment.line[-2:], "arrive somewhere")
            return
        priority = Priority.ENDING if slot.closing else Priority.LINE
        yield Limit(priority, within(left == 1, max(2 * left - 2, 2)), "keep its goal in reach")
        if left == 1:
            yield Limit(Priority.LINE, within(1, 1), "lead in by step")

    def nominate(self, moment: Moment) -> Nomination | None:
        slot = moment.slot
        if slot.ending:
            words = "at rest, like a full stop" if slot.ending == "closed" else "open, like a comma"
            return Nomination(moment.nearest(moment.allowed), f"Ends the phrase {words}")
        if slot.motif is not None and slot.motif in moment.allowed:
            return Nomination(slot.motif, f"Recalls {slot.motif_source}")
        return None
