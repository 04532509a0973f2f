"""Backing up, restoring and upgrading a site."""
