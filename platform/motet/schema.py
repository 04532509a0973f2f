"""What the shapes in the API and on the socket have in common."""

import unicodedata
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints


class Schema(BaseModel):
    # A field with a default is always sent, and the front end's types should say so.
    model_config = ConfigDict(json_schema_serialization_defaults_required=True)


def one_line(text: str) -> str:
    """Typed or pasted text, without the control characters that databases and headers refuse."""
    visible = (" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in text)
    return " ".join("".join(visible).split())


tidied = BeforeValidator(lambda value: one_line(value) if isinstance(value, str) else value)
Title = Annotated[str, StringConstraints(min_length=1, max_length=120), tidied]
Name = Annotated[str, StringConstraints(min_length=1, max_length=40), tidied]
