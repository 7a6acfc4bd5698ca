"""A table of cardboard and dice that does what the sentences say, and knows nothing of the program's state."""

import re
from collections import Counter

from mackenzie_engine.notation import read_card
from mackenzie_table.telling.names import card_name, tribe_name, which_route
from tests.engine import referee

BANKS = "footprints bank", "journal bank"
_COUNTS = {"one": 1}


def colours_in(words):
    found = re.findall(r"(?:(one|\d) )?(red|blue|grey)", words)
    return [colour for count, colour in found for _ in range(_COUNTS.get(count) or int(count or 1))]


class Cardboard:
    """Two cards with the same print are still two cards."""

    def __init__(self, rng):
        self.sides = {"discovery": read_card(referee.discovery(rng)), "tribe": read_card(referee.tribe(rng))}
        self.dice = []
        """Each as its colour, its kind of space, and its route."""
        self.replacement = None


class ModelTable:
    def __init__(self, rng):
        self.deck = [Cardboard(rng) for _ in range(400)]
        self.rows = {kind: [self.deck.pop() for _ in range(3)] for kind in ("discovery", "tribe")}
        self.his, self.pile, self.yours = None, [], []
        self.banks = {bank: Counter() for bank in BANKS}
        self.banks_before_turn = self.banks
        self.extras = []
        """What journals have brought: the colour, and the bank or None."""
        self.given = []
        """The cards that the player has pointed at, oldest first."""

    @property
    def claimed(self):
        return next((card for card in self.rows["tribe"] + self.yours if card.dice), None)

    def standing(self):
        his, claim = self.his, self.claimed
        return {
            "card": his and his.sides["discovery"],
            "dice": Counter(his.dice if his else []),
            "claim": claim and (claim.sides["tribe"], claim.dice[0][0]),
            "pile": Counter(card.sides[kind] for card, kind in self.pile),
        }

    def take(self, kind, card):
        row = self.rows[kind]
        card.replacement = row[row.index(card)] = self.deck.pop()
        return card

    def follow(self, sentence):
        for pattern, move in _MOVES.items():
            if found := re.match(pattern, sentence):
                return move(self, *found.groups())
        raise AssertionError(f"The player does not understand: {sentence}")

    def _in_row(self, kind, words):
        """Of cards that read alike, the player takes the one that they pointed at last."""
        named = card_name if kind == "discovery" else tribe_name
        fitting = [card for card in self.rows[kind] if named(card.sides[kind]) == words]
        fitting = fitting or [self._bring_back(kind, named, words)]
        return max(fitting, key=lambda card: self.given.index(card) if card in self.given else -1)

    def _bring_back(self, kind, named, words):
        """A card that had come from the deck, and went back on it when an earlier move was taken back."""
        card = next(card for card in reversed(self.given) if card in self.deck and named(card.sides[kind]) == words)
        self.deck.remove(card)
        self.deck.append(self.rows[kind].pop(0))
        self.rows[kind].append(card)
        return card

    def _journals(self, dice, earlier=None):
        for colour in colours_in(dice):
            banks = earlier or self.banks
            bank = max(BANKS, key=lambda bank: (banks[bank].total(), banks[bank][colour] > 0))
            self.extras.append((colour, bank if banks[bank][colour] > 0 else None))
            self.banks[bank][colour] -= bool(self.extras[-1][1])

    def _late_journal(self, colour):
        self._journals(colour, {bank: self.banks_before_turn[bank] & self.banks[bank] for bank in BANKS})

    def _extra_back(self, colour):
        last = max(place for place, extra in enumerate(self.extras) if extra[0] == colour)
        if bank := self.extras.pop(last)[1]:
            self.banks[bank][colour] += 1

    def _choose(self, words):
        assert self.his is None
        self.his = self.take("discovery", self._in_row("discovery", words))

    def _visit(self, colour, words):
        assert self.claimed is None
        self._in_row("tribe", words).dice.append((colour, "tribe", 0))

    def _win_tribe(self, words, dice):
        card = self.claimed or self._in_row("tribe", words)
        card.dice = []
        if card not in self.yours:  # A card that the player holds cannot go on his pile.
            self.pile.append((self.take("tribe", card), "tribe"))
        self.banks["journal bank"].update(colours_in(dice))

    def _route(self, words):
        card = self.his.sides["discovery"]
        return next(rank for rank in (0, 1) if which_route(card, rank) == words) if words else 0

    def _explore(self, route, moves):
        for dice, space in re.findall(r"(.+?) on (?:a )?(river|mountain)s?", moves):
            self.his.dice += [(colour, space, self._route(route)) for colour in colours_in(dice)]

    def _win_card(self):
        self.banks["footprints bank"].update(colour for colour, *_ in self.his.dice)
        self.his.dice = []
        self.pile, self.his = [*self.pile, (self.his, "discovery")], None

    def _spend(self, dice, bank):
        self.banks[bank].update(colours_in(dice))

    def _move_dice(self, dice, source, target):
        for colour in colours_in(dice):
            if bank := re.fullmatch("the (.* bank)", source):
                self._out_of_bank(colour, bank[1])
            elif source != "my pool":
                card = self.claimed if "tribe" in source else self.his
                space = re.match(r"(?:a )?(river|mountain)s? on my card(?: \((.*)\))?", source)
                fitting = [die for die in card.dice if die[0] == colour]
                card.dice.remove((colour, space[1], self._route(space[2])) if space else fitting[0])
            if bank := re.fullmatch("the (.* bank)", target):
                self.banks[bank[1]][colour] += 1
            elif "tribe" in target:
                self._visit(colour, target.removeprefix("the "))
            elif space := re.match(r"(?:a )?(river|mountain)s? on my card(?: \((.*)\))?", target):
                self.his.dice.append((colour, space[1], self._route(space[2])))

    def _out_of_bank(self, colour, bank):
        assert self.banks[bank][colour] > 0, f"There is no {colour} in the {bank}."
        self.banks[bank][colour] -= 1

    def _move_card(self, discovery, tribe, source, target):
        kind, words, named = ("discovery", discovery, card_name) if discovery else ("tribe", tribe, tribe_name)
        if source == "its row":
            card = self.take(kind, self._in_row(kind, words))
        elif source == "my place":
            card, self.his = self.his, None
            assert named(card.sides[kind]) == words
        else:
            heap = self.pile if source == "my pile" else [(card, "tribe") for card in self.yours]
            card = next(card for card, side in reversed(heap) if side == kind and named(card.sides[kind]) == words)
            self.pile.remove((card, kind)) if source == "my pile" else self.yours.remove(card)
        assert card.dice == []
        if target == "its row":
            row = self.rows[kind]
            spare = card.replacement if card.replacement in row else next(each for each in row if not each.dice)
            assert spare.dice == []
            row[row.index(spare)] = card
            self.deck.append(spare)
            self.given = [*(each for each in self.given if each is not card), card]
        elif target == "my place":
            assert self.his is None
            self.his = card
        else:
            self.pile.append((card, kind)) if target == "my pile" else self.yours.append(card)


_MOVES = {
    r"Return (.+?) to my pool": ModelTable._journals,
    r"Give me one more (\w+) from the fuller bank": ModelTable._late_journal,
    r"If a journal brought me one more (\w+)": ModelTable._extra_back,
    r"I take the discovery with (.*)\.": ModelTable._choose,
    r"Put (\w+) on the (wary.*)\.": ModelTable._visit,
    r"The (.*) goes on my pile; put (.*) in the journal bank": ModelTable._win_tribe,
    r"On (?:my card|the (.*?)), put (.*)\.": ModelTable._explore,
    r"My card is full": ModelTable._win_card,
    r"No space: put (.*) in the (.* bank)": ModelTable._spend,
    r"Move the (?:discovery \((.*)\)|(.*?)) from (its row|my place|my pile|your cards) (?:back )?to (.*?)\.": (
        ModelTable._move_card
    ),
    r"Move (.+?) from (.+?) (?:on)?to (.*)\.": ModelTable._move_dice,
}
