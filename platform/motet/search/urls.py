from django.urls import path

from motet.search import views

urlpatterns = [path("", views.music_search, name="music_search")]
