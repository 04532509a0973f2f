"""The Motet site: a Django project with one app per feature."""
