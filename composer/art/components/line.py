"""What makes a line easy to sing."""

from collections.abc import Iterator

from composer.art.components.base import Component, Limit, Moment, Nomination, Priority
from composer.art.scale import degree

TRITONE = 6


class Line(Component):
    name = "line"
    about = "Keeps the tune singable, and leads it up and down in an arch."

    def limits(self, moment: Moment) -> Iterator[Limit]:
        if not moment.line:
            return
        slot, key, line = moment.slot, moment.key, moment.line
        before, aim = line[-1], _aim(moment)

        def steps(pitch: int) -> int:
            return degree(pitch, key) - degree(before, key)

        def singable(pitch: int) -> bool:
            rise = abs(pitch - before)
            return rise <= widest and rise != TRITONE and (rise, abs(steps(pitch))) != (3, 1)

        def near_arch(pitch: int) -> bool:
            return abs(pitch - aim) <= max(leeway, abs(before - aim) - 1)

        daring = self.settings.adventure
        leeway, widest = 3 + 3 * daring, 9 if slot.opens else round(5 + 4 * daring)
        yield Limit(Priority.LINE, singable, "be easy to sing")
        if slot.opens:
            yield Limit(Priority.LINE, lambda p: abs(p - aim) <= leeway, "begin the arch")
            return
        rise = before - line[-2] if len(line) > 1 else 0
        if abs(rise) >= 5 and not (moment.last and moment.last.opens):
            back = range(before - 4, before) if rise > 0 else range(before + 1, before + 5)
            yield Limit(Priority.LINE, back.__contains__, "turn back after the leap")
        if slot.quick:
            most = 2 if slot.beat or daring > 0.7 else 1
            yield Limit(
                Priority.LINE, lambda p: abs(steps(p)) <= most, "move a little, being quick"
            )
        elif abs(rise) > 2:
            yield Limit(Priority.POLISH, lambda p: abs(steps(p)) <= 2, "not leap far again")
        if len(line) > 1 and rise == 0:
            yield Limit(Priority.LINE, lambda p: p != before, "move on")
        if len(line) > 2 and before == line[-3]:
            yield Limit(Priority.LINE, lambda p: p != line[-2], "not rock to and fro")
        yield Limit(Priority.POLISH, near_arch, "follow the arch")

    def nominate(self, moment: Moment) -> Nomination:
        aim = _aim(moment)
        before = moment.line[-1] if moment.line else aim

        def cost(pitch: int) -> float:
            return abs(pitch - aim) + 2 * max(abs(pitch - before) - 2, 0) + 3 * (pitch == before)

        pitch = min(moment.allowed, key=cost)
        way = "Rises" if pitch > before else "Falls" if pitch < before else "Stays level"
        return Nomination(pitch, f"{way} with the arch of the phrase")


def _aim(moment: Moment) -> float:
    return moment.span[0] + moment.slot.height * (len(moment.span) - 1)
