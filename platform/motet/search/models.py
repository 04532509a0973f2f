from django.db import models

from motet.library.models import Revision


class Lines(models.Model):
    """A revision's `music.similarity.Fingerprint`. It can always be made again."""

    revision = models.OneToOneField(Revision, models.CASCADE, primary_key=True)
    version = models.PositiveSmallIntegerField()
    # The shortest come first, since SQLite reads through a row to reach a column.
    beat = models.BinaryField()
    chords = models.BinaryField()
    tune = models.BinaryField()

    def __str__(self) -> str:
        return str(self.revision_id)
