"""PostgreSQL through a pool, which notices at once when the server goes and when it is back.

Left to itself, the pool makes every caller wait out its whole timeout while the server is away.
After a restart it hands out dead connections or, with its own check, sleeps between each of them.
"""

import logging
import selectors
import time
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg.conninfo import make_conninfo
from psycopg_pool import PoolTimeout

BUSY_WAIT = 30  # seconds to wait for a turn, while the server is up and the pool is all in use

logging.getLogger("psycopg.pool").setLevel(logging.ERROR)  # or each failed try takes three lines


class DatabaseWrapper(base.DatabaseWrapper):
    _away = False  # as far as this process knows

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        pool = self.pool  # type: ignore[attr-defined]
        deadline = time.monotonic() + BUSY_WAIT
        while True:
            if DatabaseWrapper._away:
                psycopg.connect(**conn_params).close()  # it raises the reason, without a wait
                DatabaseWrapper._away = False
            failures = pool.get_stats().get("connections_errors")
            try:
                connection = super().get_new_connection(conn_params)
            except PoolTimeout:
                if time.monotonic() > deadline:
                    raise
                DatabaseWrapper._away = pool.get_stats().get("connections_errors") != failures
                continue
            if not _hung_up(connection):
                return connection
            connection.close()
            pool.putconn(connection)

    def refuses(self) -> bool:
        """Whether the server is up, and still will not let us in."""
        params = self.get_connection_params()
        address = make_conninfo(host=params.get("host"), port=params.get("port"), connect_timeout=5)
        if psycopg.pq.PGconn.ping(address.encode()) != psycopg.pq.Ping.OK:
            return False
        try:
            psycopg.connect(**params).close()
        except psycopg.OperationalError:
            return True
        return False


def _hung_up(connection: psycopg.Connection[Any]) -> bool:
    """The server says nothing on an idle connection but goodbye, so this needs no round trip."""
    with selectors.DefaultSelector() as selector:
        selector.register(connection.fileno(), selectors.EVENT_READ)
        return bool(selector.select(0))
