"""Styles: collections of music, the rules learned from them, and the pages that explore those."""
