"""A partner for a song in progress: alternatives for some bars of one part.

for offer in offers("vary", Brief(song, key, part=0, first=1, last=4)):
    print(offer.title, offer.parts)
"""

from composer.partner.brief import Brief, Offer
from composer.partner.offering import TASKS, Task, offers

__all__ = ["TASKS", "Brief", "Offer", "Task", "offers"]
