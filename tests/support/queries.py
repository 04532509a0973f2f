"""Counting the queries that a running site's pages make.

The site is another process, so this asks for its pages in one of its own, on the same database.
"""

import json
import subprocess
import sys


def count_queries(site, requests):
    """The number of queries for each (person, address) in `requests`, once caches are warm."""
    asked = [(dict(person.http.cookies), address) for person, address in requests]
    environment = site.environment | {"DJANGO_SETTINGS_MODULE": "motet.settings"}
    done = subprocess.run(
        [sys.executable, "-P", __file__, json.dumps(asked)],
        env=environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def _count(cookies, address):
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    client = Client(headers={"host": "localhost"})
    client.cookies.load(cookies)
    client.get(address)
    with CaptureQueriesContext(connection) as queries:
        response = client.get(address)
    assert response.status_code == 200, (address, response.status_code)
    return len(queries)


if __name__ == "__main__":
    import django

    django.setup()
    print(json.dumps([_count(*request) for request in json.loads(sys.argv[1])]))
