"""Rules about single chords: the student is a distribution over the whole space."""
