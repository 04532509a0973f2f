"""What the site runs on: its workers, channel layer, child processes and static files."""
