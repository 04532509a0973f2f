import pytest

from lattice import Feature, Lattice, Space
from lattice.features import features


@pytest.fixture(scope="module")
def choir():
    return Lattice.of(Space())


def named(id):
    voices, *maps = id.split(".")
    return Feature(voices, tuple(maps))


def test_the_choirs_lattice_has_its_known_size(choir):
    readable = [feature for feature in features(choir.space) if feature.readable]
    assert sum(map(len, choir.names.values())) == 421
    assert (len(choir.names), len(choir.distinct(readable))) == (334, 152)
    assert len(choir.edges()) == 695


@pytest.mark.parametrize(
    ("left", "combine", "right", "result"),
    [
        ("SATB.figured-bass", "join", "B.mod12", "SATB.set-and-bottom"),
        ("SATB.figured-bass", "meet", "SATB.pitch-class-set", "SATB.quality"),
        ("SATB.figured-bass", "meet", "SATB.figured-soprano", "SATB.quality"),
        ("SB.mod12", "meet", "SB.diff", "SB.diff.mod12"),
    ],
)
def test_concepts_combine_into_other_concepts(choir, left, combine, right, result):
    combined = getattr(choir[named(left)], combine)(choir[named(right)])
    assert choir.find(combined) == named(result)


def test_neighbours_are_the_edges_of_the_diagram():
    duet = Lattice(Space((range(55, 80), range(40, 65))))
    nodes, edges = list(duet.names), set(duet.edges())
    assert {(low, node) for node in nodes for low in duet.coarser(node, nodes)} == edges
    assert {(node, high) for node in nodes for high in duet.finer(node, nodes)} == edges
