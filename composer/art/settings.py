"""Everything that can be set, and the paper's settings as presets."""

from typing import Annotated, Any, Literal, NamedTuple, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from composer.art.fuzzy import FuzzyART
from composer.art.memory import Memory
from composer.art.spelling import parse_key, parse_pitch

Name = Literal["pitch", "interval", "continuity", "line", "harmony", "phrase"]

Decay = Annotated[
    float, Field(ge=0, le=0.99, description="How much of the recent past is kept at each note.")
]
Rate = Annotated[float, Field(ge=0.01, le=1, description="How far a pattern moves when it is met.")]
Vigilance = Annotated[
    float, Field(ge=0, le=1, description="How alike two patterns must be to count as one.")
]
Pitch = Annotated[int, Field(ge=0, le=127)]


class Settings(BaseModel):
    """The memories' defaults are the paper's. The same seed and settings give the same notes."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    adventure: float = Field(default=0.5, ge=0, le=1, description="From cautious to adventurous.")
    take: int = Field(default=0, ge=0, lt=2**32, description="Another number gives another tune.")
    components: tuple[Name, ...] = Field(default=get_args(Name), min_length=1, max_length=6)
    rhythm: bool = Field(default=True, description="Without it, every note lasts a beat.")
    tuning: bool = Field(default=True, description="Steers away from loops and from noise.")
    key: str | None = Field(default=None, max_length=20, description="Such as “F# minor”.")
    low: Pitch | None = Field(default=None, description="The lowest note.")
    high: Pitch | None = Field(default=None, description="The highest note.")

    pitch_decay: Decay = 0.8
    pitch_rate: Rate = 0.4
    pitch_vigilance: Vigilance = 0.5
    interval_decay: Decay = 0.8
    interval_rate: Rate = 0.4
    interval_vigilance: Vigilance = 0.5
    continuity_range: int = Field(
        default=2, ge=1, le=12, description="Semitones that count as next door."
    )
    continuity_nearer: bool = Field(default=True, description="Whether nearer notes count as well.")
    continuity_decay: float = Field(
        default=0, ge=0, le=1, description="What a note leaves of those."
    )
    continuity_urgency: float = Field(
        default=0.1, ge=0, le=1, description="How fast a note left hanging comes to matter again."
    )
    creative_decay: Decay = 0.8
    creative_rate: Rate = 0.4
    creative_vigilance: Vigilance = 0.4
    creative_peak: float | None = Field(
        default=None,
        ge=0.01,
        le=1,
        description="The surprise that it likes best, in place of the knob's.",
    )
    alpha: float = Field(default=0.001, gt=0, le=10, description="Fuzzy ART's choice parameter.")
    capacity: int = Field(
        default=128, ge=1, le=4096, description="The most patterns in one memory."
    )

    @field_validator("low", "high", mode="before")
    @classmethod
    def _named(cls, pitch: object) -> object:
        return parse_pitch(pitch) if isinstance(pitch, str) else pitch

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.low is not None and self.high is not None and self.low > self.high:
            raise ValueError("the lowest note is above the highest")
        if self.key is not None:
            parse_key(self.key)
        return self

    def but(self, **changes: Any) -> "Settings":
        """These settings with some changed. Raises ValueError, naming the first that is wrong."""
        try:
            return Settings.model_validate(self.model_dump() | changes)
        except ValidationError as error:
            problem = error.errors()[0]
            where, why = problem["loc"][:1], problem["msg"].removeprefix("Value error, ")
            if problem["type"] == "extra_forbidden":
                why = f"no such setting. The settings: {', '.join(Settings.model_fields)}"
            raise ValueError(": ".join(map(str, [*where, why]))) from None

    def memory(self, owner: Literal["pitch", "interval", "creative"], size: int) -> Memory:
        decay, rate, vigilance = (
            getattr(self, f"{owner}_{name}") for name in ("decay", "rate", "vigilance")
        )
        return Memory(FuzzyART(size, vigilance, rate, self.alpha, capacity=self.capacity), decay)


class Preset(NamedTuple):
    title: str
    settings: Settings


DEFAULTS = Settings()
PAPER = DEFAULTS.but(
    components=("pitch", "interval", "continuity"),
    rhythm=False,
    tuning=False,
    continuity_range=1,
    continuity_nearer=False,
    creative_peak=1,
)
# The paper does not say how far Figures 6 and 7 move the vigilance.
PRESETS = {
    "tune": Preset("Motet: a tune with rhythm, chords and phrases", DEFAULTS),
    "paper": Preset("The paper, Figure 3: nominal settings", PAPER),
    "figure-4": Preset("Figure 4: pitch vigilance raised", PAPER.but(pitch_vigilance=0.8)),
    "figure-5": Preset("Figure 5: a wider neighbour range", PAPER.but(continuity_range=2)),
    "figure-6": Preset("Figure 6: creative vigilance raised", PAPER.but(creative_vigilance=0.8)),
    "figure-7": Preset("Figure 7: creative vigilance lowered", PAPER.but(creative_vigilance=0.2)),
}
