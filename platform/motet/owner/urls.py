from django.urls import path

from motet.owner import views

urlpatterns = [path("", views.site, name="owner")]
