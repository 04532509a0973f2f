from tests.support import fuzzing


def test_a_damaged_file_is_refused_in_one_line_or_survives_analysis_and_export():
    outcomes = fuzzing.run(fuzzing.samples(), cases=300, seed=0)
    assert min(outcomes["read"], outcomes["refused"]) > 50
