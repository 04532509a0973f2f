from lattice.fragments import BELOW, CONFLICTS, DEFAULT_PRIORITY, KINDS, ranked


def below(node):
    return {node}.union(*(below(lower) for lower in BELOW.get(node, ())))


def test_every_kind_lies_below_the_song():
    assert below("song") == {*KINDS, *BELOW}


def test_the_lead_and_the_accompaniment_share_nothing():
    assert below("lead") == {"lead", "melody", "contour", "rhythm"}
    assert not below("lead") & below("accompaniment")


def test_named_kinds_win_and_the_others_follow_in_their_default_order():
    assert ranked(["bass", "rhythm"])[:5] == ("bass", "rhythm", "contour", "melody", "harmony")
    assert sorted(ranked()) == sorted(KINDS)


def test_the_default_order_settles_every_conflict():
    assert {kind for pair in CONFLICTS for kind in pair} == set(DEFAULT_PRIORITY)
