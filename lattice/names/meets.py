"""The meet of two partitions, where no feature makes it. Its id is theirs, joined by "_meet_"."""

import numpy as np

from lattice import Partition
from lattice.memory import remembered
from lattice.names.findings import Finding
from lattice.names.phrasing import Label
from lattice.names.reading import Reading
from lattice.names.titles import Naming
from lattice.names.words import counted, percent, sentences
from lattice.partition import number
from lattice.rules import Collection, Counts, Pattern
from lattice.rules.chords import targets
from lattice.rules.counting import Side, Value

MEET = "_meet_"


def partition_of(pattern: Pattern, collection: Collection) -> Partition:
    if not pattern.is_partition:
        raise ValueError("only rules about single chords have a join and a meet")
    return targets.partition_of(pattern, collection.space)


@remembered
def _meet(collection: Collection, first: Pattern, second: Pattern) -> Partition:
    return partition_of(first, collection).meet(partition_of(second, collection))


class Meet(Reading):
    """Each cell is a group of the first partition's cells, named after the commonest of them."""

    def __init__(self, collection: Collection, first: Pattern, second: Pattern) -> None:
        self.partition = _meet(collection, first, second)
        super().__init__(collection, first)
        self._both = Naming(first, self.cast), Naming(second, self.cast)

    def _count(self) -> Counts:
        fine = super()._count()
        group = number(self.partition.cells(self.collection.pitch)[None])
        by_count = np.argsort(fine.cells.counts[fine.cells.index], kind="stable")
        commonest = np.zeros(group.max() + 1, dtype=int)
        commonest[group[by_count]] = fine.cells.index[by_count]
        return Counts(fine.rows, Side(group, fine.cells.codes[:, commonest]), fine.contexts)

    @property
    def id(self) -> str:
        return MEET.join(naming.id for naming in self._both)

    @property
    def title(self) -> str:
        return "What “{}” and “{}” share".format(*(naming.title for naming in self._both))

    @property
    def looks_at(self) -> str:
        return (
            "Only what can be told from either of two rules. Chords that one of them cannot tell "
            "apart are in one group, which is named after its commonest member."
        )

    @property
    def notation(self) -> str:
        return " ∧ ".join(f"({naming.notation})" for naming in self._both)

    @property
    def caveat(self) -> str:
        return self._both[0].caveat or self._both[1].caveat

    def scale(self, values: list[Value]) -> None:
        return None

    def label(self, cell: Value, context: Value = ()) -> Label:
        label = super().label(cell, context)
        text, raw = f"like {label.text}", f"[{label.raw}]"
        return Label(
            label.key, text, f"A group whose commonest member is: {label.detail}", raw, (text,)
        )

    def noun(self, cell: Value) -> str:
        return f"the group of {super().noun(cell)}"

    def sequel(self, context: Value, cell: Value) -> str:
        return f"the {self.cast.unit} is in {self.noun(cell)}"

    def finding(self) -> Finding:
        counts = self.counts.cells.counts
        groups = counted(len(counts), "group")
        return Finding(
            sentences(
                f"the two rules agree on {groups} of chords in this music",
                f"the largest has {percent(counts.max() / counts.sum())} of them; in it, most "
                f"often {self.event(self.cells[int(counts.argmax())])}",
            )
        )
