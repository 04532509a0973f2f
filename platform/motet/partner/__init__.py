"""The ART composer's page, and its offers in a room."""
