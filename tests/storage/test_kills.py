import pytest

from tests.storage.kills import lost_turns


@pytest.mark.slow
def test_a_kill_loses_no_confirmed_turn():
    lost, confirmed = lost_turns(5)
    assert lost == 0
    assert confirmed > 0
