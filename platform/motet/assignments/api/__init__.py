"""Assignments, with a module for each of the things that people do with them."""

from ninja import Router

router = Router(tags=["assignments"])
for module in ("setting", "items", "papers", "marks", "discussion", "gradebook"):
    router.add_router("", f"motet.assignments.api.{module}.router")
