"""Songs as staff notation."""
