"""Every stored form carries a format version, so that a release never misreads a later one's."""


class NewerFormatError(ValueError):
    """Something was stored by a later release than this one."""


def check_format(kind: str, found: int, known: int) -> None:
    if found > known:
        raise NewerFormatError(
            f"this {kind} was stored by a newer Motet (format {found}, and this one reads "
            f"up to {known}). Upgrade Motet to open it"
        )
