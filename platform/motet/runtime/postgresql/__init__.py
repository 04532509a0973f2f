"""The shared database, as a Django backend."""
