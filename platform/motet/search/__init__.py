"""Finding songs by their facts and by their music."""
