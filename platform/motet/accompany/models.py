from django.db import models

from motet.library.models import Revision


class StoredSketch(models.Model):
    """What searches know of a revision. It can always be made again."""

    revision = models.OneToOneField(Revision, models.CASCADE, primary_key=True)
    version = models.PositiveSmallIntegerField()
    data = models.BinaryField()  # from `composer.sketches.pack`

    def __str__(self) -> str:
        return str(self.revision_id)
