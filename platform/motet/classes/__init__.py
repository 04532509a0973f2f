"""Classes: a teacher's pupils, their groups, and how they get in."""
