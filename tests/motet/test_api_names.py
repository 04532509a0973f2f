"""The API's description keeps one shape for each name, and would silently lose any other."""

import json
import subprocess
import sys
from collections import Counter
from typing import get_args

from pydantic import BaseModel

from tests.support.server import own_environment


def gather(annotation, found):
    fields = getattr(annotation, "model_fields", {}).values()
    for inner in (*get_args(annotation), *(field.annotation for field in fields)):
        if not isinstance(inner, type) or not issubclass(inner, BaseModel):
            gather(inner, found)
        elif inner not in found:
            found.add(inner)
            gather(inner, found)


def test_no_two_shapes_in_the_api_share_a_name(tmp_path):
    environment = own_environment(tmp_path, DJANGO_SETTINGS_MODULE="motet.settings")
    printed = subprocess.check_output([sys.executable, "-m", __name__], env=environment)
    names = Counter(json.loads(printed))
    assert names["RoomView"] == 1
    assert [name for name, count in names.items() if count > 1] == []


if __name__ == "__main__":  # in a process of its own, since it loads Django
    import django

    django.setup()
    from motet.api import api

    shapes = set()
    for router in api._get_bound_routers():
        for view in router.path_operations.values():
            for operation in view.operations:
                for model in (*operation.models, *operation.response_models.values()):
                    gather(model, shapes)
    print(json.dumps([shape.__name__ for shape in shapes]))
