"""A partner for a song in progress: alternatives for some bars of one part.

for offer in offers("vary", Passage(song, key, part=0, first=1, last=4)):
    print(offer.title, offer.parts)
"""

from composer.partner.offering import TASKS, Task, offers
from composer.partner.passage import Offer, Passage

__all__ = ["TASKS", "Offer", "Passage", "Task", "offers"]
