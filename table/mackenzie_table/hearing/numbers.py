"""The rules for the numbers from 13 on, in digits and in words."""

LARGEST = 199
"""Well above any real score."""
_LARGEST_SMALL = 29
"""Of a card's points, or a pile's tepees."""

_UNITS = {
    "en": "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen",
    "de": "null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn "
    "siebzehn achtzehn neunzehn",
}
_TENS = {
    "en": "- - twenty thirty forty fifty sixty seventy eighty ninety",
    "de": "- - zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig",
}


def rules(language: str) -> str:
    ways = {number: f"({number} | {in_words(number, language)}) {{{number}}}" for number in range(13, LARGEST + 1)}
    small = (way for number, way in ways.items() if number <= _LARGEST_SMALL)
    return f"<teens and twenties> = {' | '.join(small)}; <large> = {' | '.join(ways.values())};"


def plain_wordings(language: str) -> list[tuple[int, str]]:
    """Each number with its digits, and below a hundred also with its words."""
    return [*enumerate(map(str, range(LARGEST + 1))), *((each, in_words(each, language)) for each in range(100))]


def in_words(number: int, language: str) -> str:
    if number >= 100:
        rest = in_words(number - 100, language) if number > 100 else ""
        if language == "de":
            return f"hundert{rest} | einhundert{rest}"
        return f"[a | one] hundred {rest and '[and]'} {rest}"
    units = _UNITS[language].split()
    if number < len(units):
        return units[number]
    tens, unit = _TENS[language].split()[number // 10], units[number % 10]
    if number % 10 == 0:
        return tens
    return f"{unit.replace('eins', 'ein')}und{tens}" if language == "de" else f"{tens} {unit}"
