from django.urls import path

from motet.library import views

urlpatterns = [
    path("", views.library, name="library"),
    path("deleted/", views.deleted),
    path("<uuid:piece_id>/", views.piece, name="piece"),
    path("<uuid:piece_id>/print/", views.print_piece),
    path("shared/<key>/", views.shared_fragment, name="shared_fragment"),
]
