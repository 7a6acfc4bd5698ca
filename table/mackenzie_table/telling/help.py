"""The help and the rules, for both screens."""

from mackenzie_engine.rules import LEVELS, Rules
from mackenzie_table.telling.language import N_, _
from mackenzie_table.telling.levels import described

_SECTIONS = {
    N_("Playing"): (
        N_(
            "Play your own turn as usual. Then throw his red, blue and grey die into the tray, "
            "and do what the list says."
        ),
        N_("With the whole table in view he chooses his cards, and asks about a new one once. Just refill the rows."),
        N_("With only a tray, you choose his card and give it. After that, laying it in the tray is enough."),
        N_("Type a card in words, or like RRM 4 bird t1: R is a river, M a mountain, then points, species and tepees."),
    ),
    N_("Where things lie"): (
        N_("His pool is the heap of dice that he has not used. Keep it beside the tray, and take his throw from it."),
        N_("The banks are the two sides of the river in the camp, where spent dice lie."),
        N_("The footprints bank takes spent footprints and horseshoes. The journal bank takes journals and natives."),
        N_(
            "His card is the discovery that he is working on, and lies at his place. "
            "His pile holds the cards that he has won."
        ),
        N_("Your stock is the dice that you hold and have not placed on your board."),
    ),
    N_("The variant says"): (
        N_("He takes the discovery with the shortest path, then the rarest animal, then most points."),
        N_(
            "He rolls one die of each colour from his pool. With none left there, he takes from the fuller bank, "
            "or from you."
        ),
        N_("A journal returns to his pool, with one die of its colour from the fuller bank."),
        N_(
            "A native goes on the tribe with his die, else a friendly one, else a wary one, most tepees first. "
            "A full tribe is his."
        ),
        N_(
            "Footprints go on rivers and horseshoes on mountains. A full route wins the card, "
            "and dice in hand may go on the next."
        ),
        N_(
            "Reclaim is optional: if your stock has his red or blue die's colour and face, "
            "he gets all of that colour from you."
        ),
    ),
    N_("From the base game: check these against your box"): (
        N_("A friendly tribe has one space, a wary one two. Rarity runs fish, bird, mammal."),
        N_("Sets of 1, 2, 3 or 4 species score 3, 8, 15 or 24. Most tepees score 12, second 6, and a tie 9 each."),
        N_("When one side cannot start a new discovery, the other has one more turn."),
    ),
    N_("Our readings, where the variant is silent"): (
        N_(
            "The fuller bank has more dice, counted afresh for each die. "
            "On a tie it is the one with the wanted colour, else the footprints bank."
        ),
        N_("He acts in the order reclaim, journals, natives, exploring, and red before blue before grey."),
        N_("He fills the shorter route first. A die that fits nowhere is spent. He never rests."),
        N_(
            "If you take the tribe with his die, the die goes to the journal bank. "
            "Your grey die for a tribe comes from his pool."
        ),
    ),
}


def sections() -> dict[str, list[str]]:
    levels = {_("His levels"): [described(Rules().changed({"level": level})) for level in LEVELS]}
    return {_(heading): [_(line) for line in lines] for heading, lines in _SECTIONS.items()} | levels
