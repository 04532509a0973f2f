from django.db import models

from motet.library.models import Revision


class StoredSketch(models.Model):
    """What searches know of a revision. It can always be made again."""

    # The relation is hidden, so that it does not count as a use of the revision.
    revision = models.OneToOneField(Revision, models.CASCADE, primary_key=True, related_name="+")
    version = models.PositiveSmallIntegerField()
    data = models.BinaryField()  # from `composer.sketches.pack`

    def __str__(self) -> str:
        return str(self.revision_id)
