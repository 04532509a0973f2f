from allauth.account import views as allauth
from django.urls import path

from motet.accounts import views
from motet.accounts.school import provider
from motet.accounts.school import views as school

PROVIDER = {"provider_id": provider.ID}

# Only the parts of allauth that need no e-mail.
urlpatterns = [
    path("", views.account, name="account"),
    path("login/", views.LoginView.as_view(), name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("password/", views.change_password, name="account_change_password"),
    path("school/", provider.start, name="school_start"),
    path("school/callback/", provider.callback, PROVIDER, name="openid_connect_callback"),
    path("school/welcome/", school.welcome, name="school_welcome"),
    path("code/<str:code>/", views.accept, name="invitation"),
    path("invite/", views.invite, name="invite"),
    path("invite/<int:pk>/withdraw/", views.withdraw, name="withdraw"),
]
