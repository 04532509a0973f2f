from ninja import Router

router = Router(tags=["classes"])
for module in ("classes", "door", "groups", "people"):
    router.add_router("", f"{__name__}.{module}.router")
