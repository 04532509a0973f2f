"""Searches take turns, so that however many people ask, they cannot crowd out live edits."""

from threading import Lock

in_rooms = Lock()  # suggestions and the partner's offers, which are brief
on_the_page = Lock()  # accompaniments, which may be of a whole song, and so have their own
