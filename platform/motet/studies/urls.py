from django.urls import path

from motet.studies import views

urlpatterns = [path("<slug:key>/", views.listen, name="listen")]
