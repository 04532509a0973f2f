"""The starter library: pieces that everyone can play with before uploading their own.

They are listed in the order in which a new site prepares them, the home page's two first.
"""

from music.starters.starter import Starter

__all__ = ["STARTERS", "Starter"]

CHOIR = tuple((voice, 52) for voice in ("Soprano", "Alto", "Tenor", "Bass"))

_PIECES = (
    Starter(
        "happy-birthday",
        "Happy Birthday",
        "Mildred and Patty Hill",
        "Sing-along",
        "The tune everyone knows, with three simple chords.",
    ),
    Starter(
        "k545",
        "Sonata in C, K. 545",
        "Wolfgang Amadeus Mozart",
        "Classical",
        "A bright piano tune over a left hand that rocks up and down each chord.",
        corpus_file="mozart/k545/movement1_exposition.mxl",
        players=(("Piano", 0),),
    ),
    Starter(
        "night-bus",
        "Night Bus",
        "Motet",
        "Hip-hop",
        "A laid-back beat with mellow keys and a vibraphone hook.",
    ),
    Starter(
        "open-windows",
        "Open Windows",
        "Motet",
        "Pop",
        "A sunny chorus on the four chords behind a thousand hits.",
    ),
    Starter(
        "garage-door",
        "Garage Door",
        "Motet",
        "Rock",
        "A guitar riff over power chords and a driving bass.",
    ),
    Starter(
        "mercado",
        "Mercado",
        "Motet",
        "Latin",
        "Salsa: a trumpet call, a piano that dodges the beat, claves and congas.",
    ),
    Starter(
        "rubber-soles",
        "Rubber Soles",
        "Motet",
        "Funk",
        "Slap bass, choppy keys and a sax that leaves gaps for them.",
    ),
    Starter(
        "slow-tide",
        "Slow Tide",
        "Motet",
        "Reggae",
        "Steel drums over off-beat guitar and a deep, easy bass.",
    ),
    Starter(
        "mirror-ball",
        "Mirror Ball",
        "Motet",
        "Dance",
        "A kick drum on every beat, piano stabs and a bright synth hook.",
    ),
    Starter(
        "twinkle",
        "Twinkle, Twinkle, Little Star",
        "Traditional",
        "Sing-along",
        "Six notes in a steady rhythm, so every change is easy to hear.",
    ),
    Starter(
        "ode-to-joy",
        "Ode to Joy",
        "Ludwig van Beethoven",
        "Classical",
        "A tune that moves almost wholly by step, over a marching piano.",
    ),
    Starter(
        "greensleeves",
        "Greensleeves",
        "Traditional",
        "Folk",
        "A lilting old English song in a minor key, with rippling guitar.",
    ),
    Starter(
        "amazing-grace",
        "Amazing Grace",
        "Traditional",
        "Hymn",
        "A slow tune in three, made from a five-note scale.",
    ),
    Starter(
        "when-the-saints",
        "When the Saints Go Marching In",
        "Traditional",
        "Jazz",
        "A New Orleans street band: trumpet, banjo and tuba.",
    ),
    Starter(
        "canon",
        "Canon in D",
        "Johann Pachelbel",
        "Baroque",
        "One violin follows another over eight bass notes that go round and round.",
    ),
    Starter(
        "maple-leaf-rag",
        "Maple Leaf Rag",
        "Scott Joplin",
        "Ragtime",
        "The right hand skips between the beats while the left hand strides.",
        corpus_file="joplin/maple_leaf_rag.mxl",
        players=(("Piano", 0),),
    ),
    Starter(
        "jeanie",
        "Jeanie with the Light Brown Hair",
        "Stephen Foster",
        "Ballad",
        "A lead sheet: a long, arching tune with its chord symbols.",
        corpus_file="leadSheet/fosterBrownHair.mxl",
        qpm=84,
        players=(("Melody", 73),),
    ),
    Starter(
        "fishers-hornpipe",
        "Fisher's Hornpipe",
        "Traditional",
        "Folk",
        "A quick fiddle tune that spells out its chords by itself.",
        corpus_file="ryansMammoth/FishersHornpipe.abc",
        qpm=92,
        players=(("Fiddle", 110),),
    ),
    Starter(
        "bwv269",
        "Chorale in G, BWV 269",
        "Johann Sebastian Bach",
        "Chorale",
        "Four voices in a major key, three beats to the bar.",
        corpus_file="bach/bwv269.mxl",
        qpm=88,
        players=CHOIR,
    ),
    Starter(
        "bwv66-6",
        "Chorale in F♯ minor, BWV 66.6",
        "Johann Sebastian Bach",
        "Chorale",
        "Four voices that wander between major and minor, pausing after each phrase.",
        corpus_file="bach/bwv66.6.mxl",
        qpm=76,
        players=CHOIR,
    ),
)

STARTERS: dict[str, Starter] = {starter.slug: starter for starter in _PIECES}
