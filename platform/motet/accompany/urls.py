from django.urls import path

from motet.accompany import views

urlpatterns = [
    path("", views.accompany, name="accompany"),
    path("print/<recipe>/", views.print_take),
]
