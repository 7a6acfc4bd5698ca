"""Random positions, and a person at the table who carries out conditional steps. They share no code with the turn."""

from collections import Counter

from mackenzie_engine.steps import Choose, CountsAs, Explore, Journal, Reclaim, Spend, Visit, Win

COUNTS = {"red": 5, "blue": 5, "grey": 6}
FACES = ["footprints", "footprints", "journal", "journal", "horseshoe", "native"]
SWITCHES = ["reclaim", "ordered_routes", "one_route", "take_any_bank", "journal_any_bank"]


def discovery(rng):
    routes = "/".join("".join(rng.choices("RRM", k=rng.randint(1, 5))) for _ in range(rng.choice([1, 1, 2])))
    return (
        f"{routes} {rng.randint(0, 9)}"
        + rng.choice(["", "", " fish", " bird", " mammal", " plant"])
        + rng.choice(["", " t1"])
    )


def tribe(rng):
    return f"{rng.choice(['friendly', 'wary'])} t{rng.randint(0, 3)}"


def position(rng):
    free = [colour for colour, count in COUNTS.items() for _ in range(count)]
    rng.shuffle(free)
    card = discovery(rng)
    main = min(card.split()[0].split("/"), key=lambda route: (len(route), route.count("M")))
    lying = [
        f"{free.pop()} {'footprints' if space == 'R' else 'horseshoe'}" for space in main[: rng.randrange(len(main))]
    ]
    tribes = [tribe(rng) for _ in range(rng.randint(0, 3))]
    wary = [slot for slot, each in enumerate(tribes) if each.startswith("wary")]
    claim = {"slot": rng.choice(wary), "colour": free.pop()} if wary and rng.random() < 0.4 else None
    places = {name: [] for name in ("pool", "travel", "talk", "stock", "placed")}
    for colour in free + ["yellow"] * 5:
        places[rng.choice(list(places))].append(colour)
    return {
        "roll": {colour: rng.choice(FACES) for colour in COUNTS if colour in free},
        "rules": {name: rng.random() < 0.3 for name in SWITCHES},
        "banks": {bank: dict(Counter(places[bank])) for bank in ("travel", "talk")},
        "stock": [f"{colour} {rng.choice(FACES)}" for colour in places["stock"]],
        "placed": dict(Counter(places["placed"])),
        "expedition": {"card": card, "dice": lying},
        "claim": claim,
        "discoveries": [discovery(rng) for _ in range(rng.randint(0, 3))],
        "tribes": tribes,
        "deck": [[discovery(rng), tribe(rng)] for _ in range(rng.randint(0, 4))],
    }


class Referee:
    """Moves real dice from heap to heap, the pool included, so a die that is made or lost shows."""

    def __init__(self, written):
        self.rules, self.stock = written["rules"], list(written["stock"])
        self.heaps = {name: Counter(written["banks"][name]) for name in ("travel", "talk")}
        on_cards = [die.split()[0] for die in written["expedition"]["dice"]] + (
            [written["claim"]["colour"]] if written["claim"] else []
        )
        self.heaps |= {"placed": Counter(written["placed"]), "cards": Counter(on_cards), "hand": Counter()}
        self.heaps["pool"] = Counter(COUNTS) - sum(self.heaps.values(), Counter(die.split()[0] for die in self.stock))

    def move(self, colour, source, target):
        assert self.heaps[source][colour] > 0, f"no {colour} in {source}"
        self.heaps[source][colour] -= 1
        self.heaps[target][colour] += 1

    def banks(self, colour):
        travel, talk = (self.heaps[bank] for bank in ("travel", "talk"))
        if travel.total() == talk.total():
            return ["talk", "travel"] if talk[colour] and not travel[colour] else ["travel", "talk"]
        return ["talk", "travel"] if talk.total() > travel.total() else ["travel", "talk"]

    def take(self, colour):
        fuller, other = self.banks(colour)
        for source in [
            "pool",
            fuller,
            *([other, "stock"] if self.rules["take_any_bank"] else ["stock", other]),
            "placed",
        ]:
            held = [die for die in self.stock if die.startswith(colour)]
            if source == "stock" and held:
                self.stock.remove(held[0])
                self.heaps["hand"][colour] += 1
                return
            if source != "stock" and self.heaps[source][colour]:
                self.move(colour, source, "hand")
                return
        raise AssertionError(f"no {colour} anywhere")

    def carry_out(self, step):
        match step:
            case Reclaim(die, None):
                if str(die) in self.stock:
                    self.heaps["pool"][die.colour] += sum(each.startswith(die.colour) for each in self.stock)
                    self.stock = [each for each in self.stock if not each.startswith(die.colour)]
            case Journal(colour, False):
                self.move(colour, "hand", "pool")
                for bank in self.banks(colour)[: 2 if self.rules["journal_any_bank"] else 1]:
                    if self.heaps[bank][colour]:
                        self.move(colour, bank, "pool")
                        break
            case Explore(die) | Visit(die):
                self.move(die.colour, "hand", "cards")
            case Win(card, dice):
                for place, die in enumerate(dice):
                    from_hand = card.kind == "tribe" and place == len(dice) - 1
                    self.move(
                        die.colour, "hand" if from_hand else "cards", "talk" if card.kind == "tribe" else "travel"
                    )
            case Spend(dice):
                for die in dice:
                    self.move(die.colour, "hand", "talk" if die.face in ("journal", "native") else "travel")
            case _:
                assert isinstance(step, Choose | CountsAs) or type(step).__name__ == "RowEmpty", step


def by_the_sheet(written, level):
    """His cards after a turn, as someone would play it from docs/rules.md: his pile, his card, and the dice on it."""
    rules, rows = written["rules"], {kind: list(written[kind]) for kind in ("discoveries", "tribes")}
    deck, won, claim = list(written["deck"]), [], written["claim"] and written["claim"]["slot"]

    def take(kind, slot):
        card = rows[kind][slot]
        rows[kind][slot : slot + 1] = [deck.pop(0)[kind == "tribes"]] if deck else []
        return card

    def routes(card):
        return sorted(card.split()[0].split("/"), key=lambda route: (len(route), route.count("M")))

    def worse(card):
        rarity = next((place for place, each in enumerate(["fish", "bird", "mammal"]) if each in card), 3)
        return len(routes(card)[0]), rarity, -int(card.split()[1])

    faces = dict(written["roll"])
    as_native = {"greenhorn": ["footprints", "horseshoe"], "scout": ["horseshoe"]}.get(level, [])
    at_will = {"captain": ["native"], "legend": ["native", "journal"]}.get(level, [])
    if faces.get("grey") in as_native + at_will:
        faces["grey"] = "native" if as_native else "any"
    for _native in range(list(faces.values()).count("native")):
        if claim is not None:
            won.append(take("tribes", claim))
            claim = None
        elif tribes := rows["tribes"]:
            slot = tribes.index(min(tribes, key=lambda each: (each.startswith("wary"), -int(each[-1]))))
            if tribes[slot].startswith("wary"):
                claim = slot
            else:
                won.append(take("tribes", slot))

    spaces, faces_of = {"footprints": "R", "horseshoe": "M", "any": "MR"}, {"R": "footprints", "M": "horseshoe"}
    hand = [(colour, spaces[face]) for colour, face in faces.items() if face in spaces]
    card, lying = written["expedition"]["card"], [list(written["expedition"]["dice"]), []]
    free = [list(route) for route in routes(card)]
    del free[0][: len(lying[0])]
    while card:
        fitting = [
            (len(fits), rank, place, space)
            for rank, route in enumerate(free[: 1 if rules["one_route"] else 2])
            for place, (_colour, fits) in enumerate(hand)
            for space in fits
            if space in route[: 1 if rules["ordered_routes"] else None]
        ]
        if not fitting:
            break
        _is_last, rank, place, space = min(fitting)
        free[rank].remove(space)
        lying[rank].append(f"{hand.pop(place)[0]} {faces_of[space]}")
        if not free[rank]:
            won.append(card)
            row = rows["discoveries"]
            card, lying = take("discoveries", row.index(min(row, key=worse))) if row else None, [[], []]
            free = [list(route) for route in routes(card or "R")]
    return {"won": won, "expedition": card and {"card": card, "dice": lying[0], "other": lying[1]}, **rows}
