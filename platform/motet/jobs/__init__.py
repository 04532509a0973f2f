"""Long work that runs in steps, shows progress and survives a restart."""
