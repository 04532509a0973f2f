from allauth.account import views as allauth
from django.urls import path, reverse_lazy

from motet.accounts import views

# Only the parts of allauth that need no e-mail.
urlpatterns = [
    path("", views.account, name="account"),
    path("login/", allauth.login, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path(
        "password/",
        allauth.PasswordChangeView.as_view(success_url=reverse_lazy("account")),
        name="account_change_password",
    ),
    path("code/<str:code>/", views.accept, name="invitation"),
    path("invite/", views.invite, name="invite"),
    path("invite/<int:pk>/withdraw/", views.withdraw, name="withdraw"),
]
