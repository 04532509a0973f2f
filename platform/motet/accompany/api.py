from ninja import Router

router = Router(tags=["accompany"])
