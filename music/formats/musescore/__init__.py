"""The files of MuseScore 1, 2 and 3.

MusPy reads them too, but gives wrong times after dotted rests, tuplets and second voices.
"""
