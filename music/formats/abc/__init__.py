"""ABC notation, after the ABC standard 2.1 (https://abcnotation.com/wiki/abc:standard:v2.1).

No library that we tried keeps spelling, chord symbols, voices and drums together.
"""
