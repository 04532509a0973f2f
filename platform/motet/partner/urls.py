from django.urls import path

from motet.partner import views

urlpatterns = [
    path("", views.composer, name="compose"),
    path("print/<path:work>", views.print_work),
]
