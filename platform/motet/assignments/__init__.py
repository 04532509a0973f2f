"""Set work, hand-ins, marks and the gradebook."""
