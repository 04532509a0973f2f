from django.urls import path

from motet.library import views

urlpatterns = [
    path("", views.library, name="library"),
    path("<uuid:piece_id>/", views.piece, name="piece"),
]
