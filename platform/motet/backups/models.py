from django.db import models


class Backup(models.Model):
    """A note that a backup was made, for the owner's page on any host."""

    class Reason(models.TextChoices):
        COMMAND = "command"
        DOWNLOAD = "download"
        UPGRADE = "upgrade"

    made = models.DateTimeField(auto_now_add=True)
    size = models.PositiveBigIntegerField()  # in bytes
    reason = models.CharField(max_length=10, choices=Reason)

    class Meta:
        ordering = ["made"]

    def __str__(self) -> str:
        return f"Backup of {self.made:%Y-%m-%d %H:%M}"
