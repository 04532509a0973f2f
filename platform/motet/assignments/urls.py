from django.urls import path

from motet.assignments import views

urlpatterns = [path("<uuid:assignment_id>/", views.assignment, name="assignment")]
