"""What goes wrong with files. Each message is one line, fit to show to the file's owner."""


class ReadError(Exception):
    """A file cannot be read as a song."""


class WriteError(Exception):
    """A song cannot be written as asked."""
