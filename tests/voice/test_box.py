"""Teaching the box with nothing touched."""

import pytest

from mackenzie_table.running.commands import CameraMode
from tests.table.boxes import BoxSeat
from tests.table.test_box import SMALL, sides
from tests.voice.spoken_box import Teacher
from tests.voice.trials import kitchen_noise


@pytest.mark.slow
@pytest.mark.usefixtures("data")
def test_the_teaching_is_begun_corrected_and_left_by_voice(matcher):
    seat = BoxSeat(SMALL)
    teacher = Teacher(seat, matcher, "flite:rms", kitchen_noise())
    teacher.says("MacKenzie, teach the box")
    seat.lay(sides("RRM 4", "R 1", "wary t2"))
    for words in (
        "Two rivers, five points",
        "Wrong",
        "Two rivers, one mountain, four points",
        "Skip",
        "Wary, two tepees",
    ):
        teacher.says(words)
    teacher.says("I'm done")
    assert (seat.names, seat.host.snapshot.camera.mode) == (["RRM 4", "wary t2"], CameraMode.HOLD)
