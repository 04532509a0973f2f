"""The networks behind the default score, and what they are told. Most of it imports torch."""
