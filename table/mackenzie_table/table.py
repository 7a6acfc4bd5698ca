"""One game in progress: `handle` takes what was typed or seen, and returns what to tell. It has no threads."""

import random
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

from mackenzie_engine.cards import Card, Tribe
from mackenzie_engine.dice import SIDES, Dice, Die
from mackenzie_engine.errors import RuleError
from mackenzie_engine.steps import Choose, Visit, Win
from mackenzie_storage.errors import StorageError
from mackenzie_table import narration
from mackenzie_table.commands import Command, NameCard, RollForHim, TypedDice, read_command, typed_roll
from mackenzie_table.display import Display
from mackenzie_table.entries import Answer, Correct, Detail, Entry, Lost, Roll, Undo, with_dice
from mackenzie_table.events import CompleteCard, Event, Forget, LearnCard, LearnDice, Note, Refusal, State
from mackenzie_table.game import NotNowError
from mackenzie_table.language import _
from mackenzie_table.log import Log
from mackenzie_table.lookout import Lookout
from mackenzie_table.sights import CameraNews, CardSight, DiceSight, Sight, Slip, Tick
from mackenzie_table.tray import SeenRoll, Tray
from mackenzie_table.words import trouble
from mackenzie_table.words.names import card_name

_SLIPS: dict[Slip, Entry] = {
    Slip.FRIENDLY: Answer((Tribe(wary=False),)),
    Slip.WARY: Answer((Tribe(wary=True),)),
    Slip.EMPTY: Answer(()),
    Slip.LOST: Lost(),
    Slip.UNDO: Undo(),
}


class Table:
    def __init__(
        self, log: Log, save: Callable[[Log], None] = lambda log: None, rng: random.Random | None = None
    ) -> None:
        self.log, self.lookout = log, Lookout()
        self.unsaved = False
        self._save, self._rng = save, rng or random.Random()
        self._tray, self._display = Tray(), Display()
        self._held: deque[SeenRoll] = deque(maxlen=20)
        self._hint: str | None = None
        self._events: list[Event] = []

    def start(self, remarks: Sequence[str] = ()) -> list[Event]:
        game = self.log.game
        self._store()
        return [State(game), *self._flush(), *map(Note, remarks), *narration.question(game)]

    def handle(self, given: str | Command | Sight) -> list[Event]:
        try:
            match given:
                case DiceSight() | CardSight() | Tick() | CameraNews():
                    self._see(given)
                case Slip():
                    self._enter(_SLIPS[given])
                case str():
                    if given.strip():
                        self._obey(read_command(given.strip(), self.log.game))
                case _:
                    self._obey(given)
            while self._held and not (self.log.game.question or self.log.game.player):
                self._play(self._held.popleft())
        except (RuleError, NotNowError) as error:
            self._events += [Refusal(trouble.explain(error)), *narration.question(self.log.game)]
        return self._flush()

    def _flush(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def _obey(self, command: Command) -> None:
        game = self.log.game
        match command:
            case RollForHim():
                self._type_dice(tuple(Die(colour, self._rng.choice(SIDES)) for colour in game.standing.rollable))
            case TypedDice(dice):
                self._type_dice(dice)
            case NameCard(slot, card):
                seen = game.needs and self._display.name_card(game.needs, slot, card)
                if not seen:
                    raise NotNowError(_("I see no such card in the row."))
                self._events.append(LearnCard(str(card), seen.face, self.log.mark()))
                self._read_cards(0)
            case Answer() if game.needs:
                resolved = self._display.resolve(game.needs, command, game.rules)
                kept = [
                    Note(_("I will know {card} from now on.", card=card_name(card))) for card, _seen in resolved.learned
                ]
                self._enter(resolved.answer, kept)
                self._events += [LearnCard(str(card), seen.face, self.log.mark()) for card, seen in resolved.learned]
            case Correct():
                self._enter(command)
                if not game.doubt:
                    self._learn_dice()
            case Detail(card) if game.incomplete:
                self._enter(command)
                if game.standing.pile.count(game.incomplete) == 1:  # Of two alike, nobody knows which is which.
                    marks = {self.log.mark(number) for number in range(len(self.log.entries))}
                    self._events.append(CompleteCard(str(game.incomplete), str(card), marks))
            case _:
                self._enter(command)

    def _type_dice(self, dice: Dice) -> None:
        game = self.log.game
        game.standing.check_roll(dice)
        if game.doubt:
            self._settle_doubt(dice)
        elif completed := self._tray.completed_by(dice, game.standing.rollable):
            self._play(completed)
        else:
            self._enter(replace(typed_roll(dice, game), supply=self.lookout.supply))
            self._tray.roll_was_typed(blind=self.lookout.news is not None)

    def _settle_doubt(self, dice: Dice) -> None:
        doubt, named = self.log.game.doubt, [die.colour for die in dice]
        assert doubt
        self._enter(
            Roll(with_dice(doubt.dice, dice), doubt.supply, tuple(each for each in doubt.unsure if each not in named))
        )
        self._learn_dice()

    def _learn_dice(self) -> None:
        game = self.log.game
        if game.last and not game.doubt:
            self._events += self._tray.lessons(game.last.roll.dice, self.log.mark())

    def _see(self, sight: DiceSight | CardSight | Tick | CameraNews) -> None:
        match sight:
            case CameraNews():
                self._events += self.lookout.hear(sight)
            case DiceSight():
                self._display.table_changed(sight.look.time)
                self._events += self.lookout.see(sight, self.log.game)
                if self.lookout.claim_is_gone:
                    self._enter(Lost())
                self._see_dice(sight)
                if sight.look.light:
                    self._events.append(LearnDice(list(sight.look.light)))
            case CardSight():
                self._display.see(sight)
                self._read_cards(sight.time)
            case Tick(time):
                self._read_cards(time)

    def _see_dice(self, sight: DiceSight) -> None:
        game = self.log.game
        seen = self._tray.see(sight.look, sight.supply, game)
        if isinstance(seen, Note):
            self._events.append(seen)
        elif isinstance(seen, tuple):
            self._settle_doubt(seen)
        elif seen and game.needs:
            self._held.append(seen)
            self._events.append(Note(_("I keep this throw until the question is answered.")))
        elif seen:
            self._play(seen)

    def _play(self, seen: SeenRoll) -> None:
        self._tray.played = seen.dice
        self._enter(seen.roll)

    def _read_cards(self, now: float) -> None:
        kind = self.log.game.needs
        if kind is None:
            return
        found = self._display.shown_answer(kind) or self._display.row_answer(
            kind, now, opening=self.log.game.last is None
        )
        if isinstance(found, Answer):
            try:
                self._enter(found)
                self._read_cards(now)
                return
            except RuleError as error:
                found = trouble.explain(error)
        if found and found != self._hint:
            self._events.append(Note(found, urgent=True))
        self._hint = found or self._hint

    def _enter(self, entry: Entry, notes: Sequence[Note] = ()) -> None:
        before = self.log.game
        undone = self.log.add(entry)
        self._store()
        if isinstance(entry, Roll) and self.log.game.doubt:
            notes = self._tray.reason(self.log.game.doubt)
        self._events += [*notes, *narration.change(before, entry, self.log.game)]
        self._hint = None
        if isinstance(entry, Answer) and before.needs:
            self._display.took(before.needs, *self._chosen(len(before.turn.steps) * before.mid_turn))
        elif isinstance(entry, Roll | Undo | Correct):
            self._display.begin_turn()
        if isinstance(entry, Undo | Correct):  # The cards have yet to be moved back.
            self._display.table_changed(float("inf"))
        if undone:
            self._held.clear()
            self._tray.played = {}
            self._events.append(Forget({self.log.mark(number) for number in undone}))

    def _chosen(self, step_number: int) -> tuple[Card | None, int | None]:
        step = self.log.game.turn.steps[step_number]
        return (step.card, step.slot) if isinstance(step, Choose | Visit | Win) else (None, None)

    def _store(self) -> None:
        try:
            self._save(self.log)
        except StorageError as error:
            if not self.unsaved:
                self._events.append(
                    Note(_("The game is not being saved: {cause}. Play goes on.", cause=error), urgent=True)
                )
            self.unsaved = True
        else:
            if self.unsaved:
                self._events.append(Note(_("The game is being saved again.")))
            self.unsaved = False
