"""Sample phrases, which Whisper is shown as if they had just been said. They help it far more than a list of words.

Each kind has two prompts, so that neither's own examples decide a close case.
"""

from mackenzie_table.conversation.topics import YES, Topic

CALLS = "MacKenzie", "Mackenzie", "McKenzie", "Hey MacKenzie", "Hey Mackenzie", "Hey, Mackenzie", "Hey McKenzie"
CALL_PROMPT = "MacKenzie, stop. Hey MacKenzie, why?"
_ENGLISH = {
    "name": ("MacKenzie, undo. MacKenzie, roll for him.", "MacKenzie, repeat."),
    "discovery": (
        "Two rivers, a mountain, or three mountains, four points, one tepee. "
        "One river and two mountains, mammal, two tepees. Three rivers, seven points. "
        "Four rivers, plant, a tepee. A mountain, two points. Fish, bird.",
        "A river, three mountains, or two rivers and one mountain, bird, a tent. Three rivers, five points. "
        "Two mountains, or four rivers, fish, two tepees. One mountain, eight points, one tepee. Mammal, plant.",
    ),
    "tribe": (
        "Friendly, two tepees. Wary, one tepee. None. Wary with three tents. Friendly, a tepee.",
        "Wary, two tepees. Friendly with one tent. Wary. Friendly, three tepees. None. Wary with a tepee.",
    ),
    "card": (
        "Two rivers, a mountain, or three mountains, four points, one tepee. Wary with three tents. "
        "One river and two mountains, mammal, two tepees. Friendly, a tepee. Three rivers, seven points. "
        "Four rivers, plant, a tepee. Skip. Wary, one tepee. A mountain, two points. Wrong. Fish, bird.",
        "A river, three mountains, or two rivers and one mountain, bird, a tent. Friendly, three tepees. Done. "
        "Two mountains, or four rivers, fish, two tepees. Wary, two tepees. One mountain, eight points. Mammal, plant.",
    ),
    "die": (
        "Yes. Red journal. No. Horseshoe. Grey native. Blue footprints.",
        "Native. Yes. Blue horseshoe. Journal. No. Footprints.",
    ),
    "number": ("Seven. Zero. Twelve. Eight. Two.", "Thirty-five. Six. One. Nineteen. Four."),
    "sums": (
        "Twenty-three points, a fish, two birds, four tepees. Five points, one mammal, a plant, one tepee.",
        "Eighteen points, two mammals, one bird, seven tents. Forty points, three plants, two fish, two tepees.",
    ),
    "commands": (
        "MacKenzie, red footprints, blue journal, grey native. MacKenzie, grey is a horseshoe. No. "
        "MacKenzie, I took your tribe. MacKenzie, which card, and how many dice? MacKenzie, 23 points, two tepees.",
        "Footprints, horseshoe, journal, native. Red, blue, grey. Undo. Tribe. Your pool. Unfinished. The end. "
        "Score, deck, card, dice, expedition.",
    ),
}
_GERMAN = {
    "name": ("MacKenzie, zurück. MacKenzie, würfle für ihn.", "MacKenzie, noch einmal."),
    "discovery": (
        "Zwei Flüsse, ein Berg, oder drei Berge, vier Punkte, ein Zelt. "
        "Ein Fluss und zwei Berge, Säugetier, zwei Zelte. Drei Flüsse, Pflanze, ein Tipi. Fisch, Vogel.",
        "Ein Fluss, drei Berge, oder zwei Flüsse und ein Berg, Vogel, ein Tipi. Drei Flüsse, sieben Punkte. "
        "Zwei Berge, oder vier Flüsse, Fisch, zwei Zelte. Säugetier, Pflanze.",
    ),
    "tribe": (
        "Wohlgesonnen, zwei Zelte. Misstrauisch, ein Zelt. Keine. Misstrauisch mit drei Tipis.",
        "Misstrauisch, zwei Zelte. Wohlgesonnen mit einem Tipi. Wohlgesonnen, drei Zelte. Keine.",
    ),
    "card": (
        "Zwei Flüsse, ein Berg, oder drei Berge, vier Punkte, ein Zelt. Misstrauisch mit drei Tipis. Überspringen. "
        "Ein Fluss und zwei Berge, Säugetier. Wohlgesonnen, zwei Zelte. Pflanze, Fisch, Vogel. Fertig.",
        "Ein Fluss, drei Berge, oder zwei Flüsse, Vogel, ein Tipi. Wohlgesonnen, drei Zelte. Falsch. "
        "Drei Flüsse, sieben Punkte. Misstrauisch, ein Zelt. Zwei Berge, Fisch. Säugetier, Pflanze.",
    ),
    "die": (
        "Ja. Rot Tagebuch. Nein. Hufeisen. Grau Ureinwohner. Blau Fußspuren.",
        "Ureinwohner. Ja. Blau Hufeisen. Tagebuch. Nein. Fußspuren.",
    ),
    "number": ("Sieben. Null. Zwölf. Acht. Zwei.", "Fünfunddreißig. Sechs. Eins. Neunzehn. Vier."),
    "sums": (
        "23 Punkte, ein Fisch, zwei Vögel, vier Zelte. Fünf Punkte, ein Säugetier, eine Pflanze, ein Zelt.",
        "18 Punkte, zwei Säugetiere, ein Vogel, sieben Zelte. 40 Punkte, drei Pflanzen, zwei Fische, zwei Zelte.",
    ),
    "commands": (
        "MacKenzie, rot Fußspuren, blau Tagebuch, grau Ureinwohner. MacKenzie, grau ist ein Hufeisen. Nein. "
        "MacKenzie, ich habe deinen Stamm genommen. MacKenzie, welche Karte, wie viele Würfel?",
        "Fußspuren, Hufeisen, Tagebuch, Ureinwohner. Rot, blau, grau. Zurück. Stamm. Ende.",
    ),
}


def prompts_for(answers: tuple[Topic, ...], language: str) -> tuple[str, str]:
    samples = _GERMAN if language == "de" else _ENGLISH
    kind = next((topic.prompt for topic in answers if topic.prompt), "commands")
    yes_and_no = (" Ja. Nein." if language == "de" else " Yes. No.") * (YES in answers and kind != "die")
    first, second = (
        f"{name} {others}{yes_and_no}" for name, others in zip(samples["name"], samples[kind], strict=True)
    )
    return first, second
