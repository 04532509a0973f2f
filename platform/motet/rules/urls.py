from django.urls import path

from motet.rules import views

urlpatterns = [
    path("", views.styles, name="styles"),
    path("curriculum/", views.curriculum, name="curriculum"),
    path("<slug:ref>/", views.style, name="style"),
]
