import gc
import weakref

from lattice import curriculum, explore
from lattice.memory import remembered
from tests.lattice.names.samples import some_chorales


def test_only_the_bounded_memory_keeps_a_collection_alive():
    music, id = some_chorales().only(range(3, 14)), "S.steps_given_beat"
    explore.histogram(music, id)
    explore.histogram(music, "S_meet_S.mod12")
    explore.partitions(music)
    explore.combine(music, "S", "S.mod12")
    explore.compare(music, some_chorales())
    explore.search(music, id, some_chorales())
    curriculum.examine(6, music)
    alive = weakref.ref(music)
    del music
    assert alive() is not None
    remembered.forget()
    gc.collect()
    assert alive() is None
