"""Short games at a whole table, on the live path, from the set-up with no areas to both scores."""

import json
import subprocess

import pytest

from mackenzie_simulation.program import Asked
from tests.support import COMMAND
from tests.table.filmed_games import AROUND_THE_GAME
from tests.table.table_games import FAULTS, play, seated

pytestmark = pytest.mark.slow


def test_with_a_full_book_nothing_is_asked_between_the_start_and_the_last_question():
    host, player = seated(2, full_book=True, cards=8)
    counts = play(host, player)
    assert (counts["exact scores"], [fault for fault in FAULTS if counts[fault]]) == (1, [])
    assert player.answers.keys() <= set(AROUND_THE_GAME)
    assert (counts[Asked.LAYOUT], counts[Asked.START], counts[Asked.YOUR_CARDS]) == (1, 1, 1)
    assert len(player.position.standing.pile) > 1 < len(player.own_cards)


def test_with_an_empty_book_each_card_is_named_at_most_once_and_the_scores_are_exact():
    host, player = seated(3, full_book=False, cards=8)
    counts = play(host, player)
    assert (counts["exact scores"], [fault for fault in FAULTS if counts[fault]]) == (1, [])
    assert 3 < counts[Asked.NEW_CARD] + counts[Asked.GUESS] + counts[Asked.CARD_OF_YOURS] == player.keys <= 8


def test_the_demo_finds_the_table_and_plays_on_it(home):
    """Its first turn will do, since the tests above play such games to their end."""
    with subprocess.Popen([*COMMAND, "demo", "--json"], stdout=subprocess.PIPE, encoding="utf-8") as demo:
        told = []
        for event in map(json.loads, demo.stdout):
            told.append(event)
            if event.get("turns"):
                break
        demo.kill()
    assert any("I see the table" in event.get("text", "") for event in told)
    assert told[-1]["yours"]
    assert told[-1]["pool"]
    assert not home.exists()
