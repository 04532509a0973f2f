from ninja import Router

from motet.rooms.api import history, music, rooms, talk

router = Router(tags=["rooms"])
for routes in (rooms, music, history, talk):
    router.add_router("", routes.router)
