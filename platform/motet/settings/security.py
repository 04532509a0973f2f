"""Who gets in, and what browsers are told to allow."""

import re
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from motet.settings.environment import env

# Where people reach the site. An https:// address says that a proxy in front of it ends TLS.
SITE_URL = env.str("MOTET_URL", "").strip().rstrip("/").lower()
if SITE_URL and not re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?", SITE_URL):
    raise ImproperlyConfigured(
        "MOTET_URL must be an address with no path, such as https://motet.school.example."
    )
HTTPS = SITE_URL.startswith("https:")
SITE_URL = SITE_URL.removesuffix(":443" if HTTPS else ":80")  # as browsers write an origin
PROXIES = env.int("MOTET_PROXIES", 1 if HTTPS else 0)

ALLOWED_HOSTS = env.list("MOTET_ALLOWED_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])
if SITE_URL:
    ALLOWED_HOSTS.append(re.sub(r":\d+$", "", urlsplit(SITE_URL).netloc))
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if HTTPS:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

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
# A whole school signs in from one address, so `accounts.guessing` has limits that allow for it.
ACCOUNT_RATE_LIMITS = {"login": None, "signup": "200/m/ip", "login_failed": "5/5m/key"}
SESSION_COOKIE_AGE = 90 * 24 * 3600  # a guest's session is their only key to their rooms
# Cookies ignore ports, so these names keep clear of other Django sites on the same computer.
SESSION_COOKIE_NAME = "motet_session"
CSRF_COOKIE_NAME = "motet_csrf"

# Signing in with a school's account, by OpenID Connect.
SOCIALACCOUNT_ADAPTER = "motet.accounts.school.provider.Adapter"
SCHOOL_NAME = ""  # while there is no provider
SCHOOL_TEACHERS = env.list("MOTET_OIDC_TEACHERS", default=[])
SCHOOL_PUPILS = env.list("MOTET_OIDC_PUPILS", default=[])
if not all(re.fullmatch(r"\s*(@\S+|[^=\s]+=\S.*?)\s*", r) for r in SCHOOL_TEACHERS + SCHOOL_PUPILS):
    raise ImproperlyConfigured(
        "MOTET_OIDC_TEACHERS and MOTET_OIDC_PUPILS list rules such as groups=staff or "
        "@school.example, with commas between."
    )
if _issuer := env.str("MOTET_OIDC_ISSUER", "").strip().rstrip("/"):
    # A token is trusted because it came straight from the provider, over TLS.
    if not re.match(r"https://|http://(localhost|127\.0\.0\.1)(:\d+)?(/|$)", _issuer):
        raise ImproperlyConfigured("MOTET_OIDC_ISSUER must be an https:// address.")
    SCHOOL_NAME = env.str("MOTET_OIDC_NAME", "") or "your school"
    _prompt = env.str("MOTET_OIDC_PROMPT", "select_account")  # classroom computers are shared
    _app = {
        "provider_id": "school",
        "name": SCHOOL_NAME,
        "client_id": env.str("MOTET_OIDC_CLIENT_ID"),
        "secret": env.str("MOTET_OIDC_CLIENT_SECRET"),
        "settings": {
            "server_url": _issuer,
            "oauth_pkce_enabled": True,
            "scope": (env.str("MOTET_OIDC_SCOPES", "") or "openid profile email").split(),
            "auth_params": {"prompt": _prompt} if _prompt else {},
        },
    }
    SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [_app]}}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "script-src": ["'self'", "'wasm-unsafe-eval'"],  # the synthesizer's sample decoder
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],  # so the way to a school's provider is a link, not a form
        "frame-ancestors": ["'none'"],
    }
}
