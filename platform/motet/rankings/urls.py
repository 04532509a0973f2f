from django.urls import path

from motet.rankings import views

urlpatterns = [
    path("", views.rankings, name="rankings"),
    path("<slug:ref>/", views.ranking, name="ranking"),
]
