from django.urls import path

from motet.lessons import views

urlpatterns = [
    path("", views.lessons, name="lessons"),
    path("progress/<uuid:class_id>/", views.progress, name="lesson-progress"),
    path("<slug:ref>/", views.lesson, name="lesson"),
    path("<slug:ref>/edit/", views.edit, name="edit-lesson"),
]
