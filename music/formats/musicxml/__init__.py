"""MusicXML, partwise and timewise. It is written by `music.notation`."""
