"""Who gets in, and what browsers are told to allow."""

from motet.settings.environment import env

ALLOWED_HOSTS = env.list("MOTET_ALLOWED_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])
OPEN_SIGNUP = env.bool("MOTET_OPEN_SIGNUP", False)

AUTH_USER_MODEL = "accounts.Person"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "rooms"
ACCOUNT_ADAPTER = "motet.accounts.signup.Adapter"
ACCOUNT_SIGNUP_FORM_CLASS = "motet.accounts.forms.NameForm"
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
# A whole school signs in from one address, so `accounts.signup` counts attempts by browser instead.
ACCOUNT_RATE_LIMITS = {"login": None, "signup": "200/m/ip", "login_failed": "5/5m/key"}
SESSION_COOKIE_AGE = 90 * 24 * 3600  # a guest's session is their only key to their rooms
# Cookies ignore ports, so these names keep clear of other Django sites on the same computer.
SESSION_COOKIE_NAME = "motet_session"
CSRF_COOKIE_NAME = "motet_csrf"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "script-src": ["'self'", "'wasm-unsafe-eval'"],  # the synthesizer's sample decoder
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
