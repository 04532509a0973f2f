"""Rules and cells as the paper writes them: maps composed with a window on numbered voices."""

from lattice.rules import Pattern, Term
from lattice.rules.counting import Value

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def of_pattern(pattern: Pattern, voices: str) -> str:
    """Such as "mod₁₂ ∘ diff ∘ w{1,4}". Given terms follow a bar, each with its time."""
    target = " ∨ ".join(_of_term(term, voices) for term in pattern.target)
    given = [
        _of_term(term, voices) + ("" if term.cue else f" [t−{term.back}]".replace("−0", ""))
        for term in pattern.given
    ]
    return f"{target} | {', '.join(given)}" if given else target


def of_value(value: Value) -> str:
    terms = (", ".join(map(str, numbers)) for numbers in value)
    return "; ".join(f"({text})" if "," in text else text for text in terms).replace("-", "−")


def _of_term(term: Term, voices: str) -> str:
    if term.cue:
        return term.cue
    window = ",".join(str(voices.index(voice) + 1) for voice in term.voices)
    maps = [name.translate(SUBSCRIPTS) for name in reversed(term.maps)]
    return " ∘ ".join([*maps, *["Δ"] * bool(term.motion), f"w{{{window}}}"])
