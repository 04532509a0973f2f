"""What the columns of names are called."""

import re

from motet.classes.roster.names import plain

WHOSE = "(student|pupil|learner|child|participant|candidate|legal|preferred)s?"
HEADINGS = {  # as patterns, without spaces or accents, in the commoner European languages
    "given": """
        first given (first|fore|given|christian|f)name (vor|ruf)name prenom (voor|roep)naam
        fornamn fornavn etunimi
    """,
    "family": """
        last (last|sur|family|second|l)name (nach|familien)name nomdefamille apellido cognome
        achternaam efternamn e[ft]ternavn sukunimi
    """,
    "whole": """
        (full|display)?name nameof(student|pupil|child) student pupil learner child
        (last|sur)name(first|fore)name namelastfirst schuler(in)? eleve nom(complet)? nombre nome
        alumno naam namn navn
    """,
}
ROLES = {
    role: re.compile(f"({WHOSE})*({'|'.join(words.split())})s?") for role, words in HEADINGS.items()
}


def role_of(cell: str) -> str | None:
    word = plain(cell).replace(" ", "")
    return next((role for role, pattern in ROLES.items() if pattern.fullmatch(word)), None)
