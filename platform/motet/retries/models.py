from django.db import models


class Reply(models.Model):
    """What a request was answered, in case the answer was lost and it comes again."""

    id = models.CharField(primary_key=True, max_length=64)  # a digest of the request's key
    sealed = models.BinaryField()  # only that key opens it, since it may hold a card or a cookie
    created = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.id
