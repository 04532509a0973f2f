"""Rules about what comes next.

Normalising over the whole space for every context would be too slow, so the student picks one voice
at a time: soprano, bass, alto, tenor. A rule is a table of log-weights by context and target cell.
It belongs to the last-picked of its voices, whose chances are a softmax of its tables' sum.
"""
