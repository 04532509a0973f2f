"""A partner for a song in progress: alternatives for some bars of one part.

for offer in offers("vary", Brief(song, key, part=0, first=1, last=4)):
    print(offer.title, offer.parts)
"""

from composer.partner.offering import TASKS, Task, offers
from composer.partner.brief import Offer, Brief

__all__ = ["TASKS", "Offer", "Brief", "Task", "offers"]
