"""One game in progress. It carries replies and sights to the conversation, and saves the game when it has changed."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from mackenzie_storage.errors import StorageError
from mackenzie_table.conversation import dialogue
from mackenzie_table.conversation.events import Ask, Changed, Event
from mackenzie_table.conversation.question import Question
from mackenzie_table.conversation.replies import ForCamera, Input, NameAhead, Reply, Request
from mackenzie_table.conversation.state import Conversation
from mackenzie_table.game.entries import Answer, Entry
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.game.log import Log
from mackenzie_table.game.state import Game
from mackenzie_table.running.learning import Learning
from mackenzie_table.seeing.lessons import Lesson
from mackenzie_table.seeing.observer import Observer
from mackenzie_table.seeing.rows import CardRows
from mackenzie_table.seeing.sights import Sight, Still

Outcome = Event | Lesson | Request | ForCamera


class Table:
    def __init__(self, log: Log, save: Callable[[Log], None], learning: Learning) -> None:
        self._learning = learning
        self.conversation = Conversation(log)
        self.observer = Observer(log.game, learning.card_reader)
        self.unsaved = False
        self._set_up = self._rows_before_a_game()
        self._save = save
        self._mode_question: Question | None = None
        self._camera_question: Question | None = None
        self._camera_number = 0

    @property
    def log(self) -> Log:
        return self.conversation.log

    @property
    def game(self) -> Game:
        return self.log.game

    @property
    def waits_for_player(self) -> bool:
        """Whether a question is open that the camera will not answer. A video file stops for that."""
        return self.game.question is not None and not (self.observer.expects_answer and not self.conversation.kept)

    def begin(self, log: Log, notes: Sequence[Note] = (), change: Entry | None = None) -> list[Outcome]:
        step = dialogue.begin(self.conversation, log, notes, change)
        self.observer = Observer(step[0].game, self._learning.card_reader)
        if len(log.entries) == 1:
            self.observer.cards.rows.rows = self._set_up.rows
        self._set_up = self._rows_before_a_game()
        return self._follow(step, stores=True)

    def see_set_up(self, sight: Sight) -> None:
        """Follows the rows while no game is played, for the player's first discovery."""
        if isinstance(sight, Still):
            self._set_up.see_set_up(sight)

    def respond(self, given: Input, number: int | None = None) -> list[Outcome]:
        outcomes = self._act_on(self.observer.from_rows()) if self.conversation.begun else []
        return self._settled(outcomes + self._enter(given, number))

    def see(self, sight: Sight) -> list[Outcome]:
        return self._settled(self._act_on(self.observer.see(sight)))

    def ask(self, question: Question) -> list[Outcome]:
        return self._follow(dialogue.camera_asks(self.conversation, question))

    def mode_asks(self, question: Question | None) -> list[Outcome]:
        """Opens or closes the question of the camera's mode."""
        is_news, self._mode_question = question != self._mode_question, question
        return self._camera_asks() if is_news else []

    def read_cards(self, waits: bool) -> list[Outcome]:
        """Takes what the card thread has read for the open question, and gives it the latest still."""
        thread, outcomes = self._learning.cards, []
        while True:
            if (sight := thread.collect(waits)) and sight.question == self.conversation.number:
                outcomes += self.see(sight)
            if thread.is_busy or not self._start_job():
                return outcomes

    def _rows_before_a_game(self) -> CardRows:
        return CardRows(Game(self.game.rules, dice_only=False), self._learning.card_reader)

    def _enter(self, given: Input, number: int | None = None) -> list[Outcome]:
        kind, rows = self.game.needs, self.observer.cards.rows
        row = [each.card for each in rows.on_display(kind)] if kind and kind in rows.rows else []
        return self._follow(dialogue.respond(self.conversation, given, number, self._complete, row))

    def _act_on(self, seen: Iterable[Reply | Note | Lesson]) -> list[Outcome]:
        return [done for each in seen for done in ([each] if isinstance(each, Note | Lesson) else self._enter(each))]

    def _settled(self, outcomes: list[Outcome]) -> list[Outcome]:
        """Adds what follows from the rows. A question that they answer at once is never asked."""
        asked = self.conversation.number
        outcomes = outcomes + (self._act_on(self.observer.from_rows()) if self.conversation.begun else [])
        answered = range(asked, self.conversation.number)
        told = [each for each in outcomes if not (isinstance(each, Ask) and each.question.number in answered)]
        return told + self._camera_asks()

    def _start_job(self) -> bool:
        job = self.observer.cards.shown.job(self.conversation.number) if self.game.needs else None
        if job:
            self._learning.cards.start(partial(job.run, self._learning.card_reader()))
        return job is not None

    def _catch_up_with_cards(self) -> None:
        """Waits for the cards in view to be read, so that a card which the player gives early is still learned."""
        thread = self._learning.cards
        while thread.is_busy or self._start_job():
            if (sight := thread.collect(waits=True)) and sight.question == self.conversation.number:
                self.observer.cards.take_note_of(sight)

    def _complete(self, entry: Entry) -> Entry:
        if isinstance(entry, Answer):
            self._catch_up_with_cards()
        return self.observer.complete(entry)

    def _follow(self, step: dialogue.Step, stores: bool = False) -> list[Outcome]:
        before, (self.conversation, outputs) = self.log, step
        outcomes: list[Outcome] = [*self._store()] if stores or self.log is not before else []
        self.observer.asked = self.conversation.question
        for output in outputs:
            if isinstance(output, Changed):
                outcomes += self.observer.follow(output)
            else:
                outcomes += self.observer.name_ahead() if isinstance(output, NameAhead) else [output]
        return outcomes

    def _camera_asks(self) -> list[Outcome]:
        """Opens the camera's question if it is a new one. One that the player has turned down stays closed."""
        question = self._mode_question or self.observer.question
        if question == self._camera_question and self._camera_number == self.conversation.number:
            return []
        self._camera_question, self._camera_number = question, self.conversation.number
        return self._follow(dialogue.camera_asks(self.conversation, question))

    def _store(self) -> list[Note]:
        was_unsaved = self.unsaved
        try:
            self._save(self.log)
        except StorageError as error:
            self.unsaved = True
            return [] if was_unsaved else [Note(Remark.NOT_SAVED, {"cause": error}, urgent=True)]
        self.unsaved = False
        return [Note(Remark.SAVED_AGAIN)] if was_unsaved else []
