"""Songs: the starter pieces and what people upload."""
