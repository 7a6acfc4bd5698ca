"""Films in which the camera is carried over a large simulated table, and what each should come to."""

from dataclasses import astuple, dataclass, replace

import cv2
import numpy as np

from mackenzie_cli.simulated import taught_book
from mackenzie_engine.notation import read_card
from mackenzie_simulation import surfaces
from mackenzie_simulation.cards import printed
from mackenzie_simulation.gestures import FRAME_RATE
from mackenzie_simulation.scene import Light, Paper, clutter
from mackenzie_table.files.memory import Memory
from tests.films import RIG, CameraSeat, profile_of

ROLL, OTHER = "red footprints, blue journal, grey horseshoe", "red native, blue footprints, grey journal"
TABLE = replace(RIG, width=1120, height=960)
TABLE_TOPS = "cloth", "wood", "plain", "cluttered"


@dataclass(frozen=True)
class Mount:
    """Where the camera is. Shifts are in die edges, and `tilt` narrows the far side of the picture."""

    right: float = 0
    down: float = 0
    degrees: float = 0
    zoom: float = 1
    tilt: float = 0

    def film(self, table, size):
        turned = np.vstack([cv2.getRotationMatrix2D((0, 0), self.degrees, self.zoom), (0, 0, 1)])
        centre = np.array(table.shape[1::-1]) / 2 + np.array([self.right, self.down]) * RIG.die_size
        tilted = np.array([(1, 0, 0), (0, 1 - self.tilt / 3, 0), (0, -self.tilt / 1000, 1)])
        matrix = _shift(*np.divide(size, 2)) @ tilted @ turned @ _shift(*-centre)
        return cv2.warpPerspective(table, matrix, size, borderMode=cv2.BORDER_REPLICATE)


def _shift(right, down):
    return np.array([(1, 0, right), (0, 1, down), (0, 0, 1)])


class CarriedSeat(CameraSeat):
    """A game on a table that is larger than the camera's view. The tray is in its middle."""

    def __init__(self, top, seed=0, lines=(), memory=None):
        self.mount, self.size, self.elsewhere = Mount(), (RIG.width, RIG.height), None
        self._top, self._seed = top, seed
        super().__init__(*lines, rig=TABLE, dice_only=not lines, memory=memory or Memory(profile_of(RIG)))

    def set_table(self):
        rng = self.rng = np.random.default_rng(self._seed)
        self.tray = TABLE.extent / 2 + [(-3.9, -3.6), (3.9, 3.6)]
        self.scene.light = Light(noise=0)
        self.scene.table_top = self._table_top()
        if self._top == "cluttered":
            places = TABLE.extent / 2 + [(-6.5, 4), (6, -4.5), (-7.5, -4)]
            self.scene.cards = [
                replace(each, at=tuple(at)) for each, at in zip(clutter(rng, TABLE), places, strict=True)
            ]
        self._noise = surfaces.SensorNoise(rng, (960, 960), 2)

    def _table_top(self):
        if self._top in ("wood", "cluttered"):
            return surfaces.wood(self.rng, TABLE.width, TABLE.height, (70, 108, 150), 0.05)
        return surfaces.cloth(self.rng, TABLE.width, TABLE.height, (80, 100, 52), 0.02 if self._top == "cloth" else 0)

    def see(self, *films, patient=True):
        return super().see((self._filmed(picture) for film in films for picture in film), patient=patient)

    def _filmed(self, table):
        picture = self.mount.film(table if self.elsewhere is None else self.elsewhere, self.size)
        return self._noise.added_to(picture)

    def carry(self, to, seconds=0.7):
        for place in np.linspace(astuple(self.mount), astuple(to), round(seconds * FRAME_RATE) + 1)[1:]:
            self.mount = Mount(*place)
            yield self.scene.picture()

    def near(self, **changes):
        """A few centimetres off, at random."""
        right, down = self.rng.uniform(0.7, 1.8, 2) * self.rng.choice([-1, 1], 2)
        return replace(Mount(right, down, self.rng.uniform(-20, 20), self.rng.uniform(0.92, 1.08)), **changes)

    def lift(self, meanwhile=()):
        """It sees the room, or a bare part of the same table, for three seconds, and is laid back."""
        room = surfaces.shaded(
            (150, 160, 170), 0.3 * surfaces.clouds(self.rng, TABLE.width, TABLE.height, 90, channels=3)
        )
        yield from self.carry(Mount(0, -6, 10, 0.9), 0.35)
        self.elsewhere = room if self._seed % 2 == 0 else self._table_top()
        yield from self.carry(Mount(2, 0, 30), 1)
        yield from meanwhile
        yield from self.rest(2)
        self.elsewhere, self.mount = None, Mount(0, -6, -10, 0.9)
        yield from self.carry(self.near(), 0.5)
        yield from self.rest(2)

    def switch(self, mount, size=None):
        """Another phone takes over."""
        self.mount, self.size = mount, size or self.size
        return self.rest(2)

    def unseen(self, *films):
        for film in films:
            list(film)


def _after_a_turn(top, seed, move):
    """Whether the move plays no turn and asks nothing, and the next throw is played."""
    seat = CarriedSeat(top, seed)
    first, moved = seat.see(seat.throw(ROLL)), seat.see(move(seat))
    after = seat.see(seat.scoop(), seat.throw(OTHER), seat.rest(1))
    return first.rolls + moved.rolls + moved.asks + after.rolls, [ROLL, OTHER]


def lifted_and_laid_back(top, seed):
    return _after_a_turn(top, seed, CarriedSeat.lift)


def lifted_after_a_long_pause(top, seed):
    def pause_and_lift(seat):
        seat.source.skip(60)
        return seat.lift()

    return _after_a_turn(top, seed, pause_and_lift)


def carried_with_the_dice_in_view(top, seed):
    def wander(seat):
        for zoom in 0.75, 1.2, 0.85:
            yield from seat.carry(
                seat.near(zoom=zoom, degrees=seat.rng.uniform(-50, 50), tilt=seat.rng.uniform(0, 0.4)), 1
            )
            yield from seat.rest(seat.rng.uniform(0.1, 0.7))
        yield from seat.rest(1.5)

    return _after_a_turn(top, seed, wander)


def second_phone_at_another_height(top, seed):
    zoom, size = [(1.9, (960, 720)), (0.75, (640, 360)), (1.5, (640, 640))][seed % 3]
    return _after_a_turn(
        top, seed, lambda seat: seat.switch(Mount(0.4, -0.3, seat.rng.uniform(0, 360), zoom, 0.25), size)
    )


def _thrown_meanwhile(top, seed, change):
    seat = CarriedSeat(top, seed)
    first = seat.see(seat.throw(ROLL))
    return first.rolls + seat.see(change(seat)).rolls, [ROLL, OTHER]


def thrown_while_the_phone_is_turned(top, seed):
    def turn(seat):
        seat.unseen(seat.scoop(), seat.throw(OTHER))
        return seat.switch(seat.near(degrees=90), (480, 640))

    return _thrown_meanwhile(top, seed, turn)


def thrown_before_another_phone_takes_over(top, seed):
    def take_over(seat):
        seat.unseen(seat.scoop(), seat.throw(OTHER))
        return seat.switch(seat.near(zoom=1.4), (960, 640))

    return _thrown_meanwhile(top, seed, take_over)


def thrown_while_the_camera_is_lifted(top, seed):
    return _thrown_meanwhile(
        top, seed, lambda seat: seat.lift(each for film in (seat.scoop(), seat.throw(OTHER)) for each in film)
    )


def _card_answers(top, seed, move):
    """How often one card answers, while he asks for two."""
    memory, card = Memory(profile_of(RIG)), read_card("friendly t1")
    memory.book = taught_book({card})
    seat = CarriedSeat(top, seed, ("RRM", "red native, blue native"), memory)
    seat.see(seat.show(printed(card)), move(seat), seat.rest(1))
    return len(seat.game.standing.pile), 1


def nudged_over_a_card_that_has_answered(top, seed):
    return _card_answers(top, seed, lambda seat: seat.carry(seat.near(), 0.2))


def lifted_over_a_card_that_has_answered(top, seed):
    return _card_answers(top, seed, CarriedSeat.lift)


def played_dice_set_on_a_card_one_by_one(top, seed):
    seat, middle = CarriedSeat(top, seed), TABLE.extent / 2
    seat.scene.cards.append(Paper(printed(read_card("RRM 4")), (middle[0] + 5.5, middle[1] + 1)))
    rolls = seat.see(seat.rest(1), seat.throw(ROLL)).rolls
    for row, each in enumerate(list(seat.scene.dice)):
        others = [other for other in seat.scene.dice if other is not each]
        placed = replace(each, at=(middle[0] + 5.5, middle[1] - 0.6 + 1.6 * row), yaw=seat.rng.uniform(0, 7))
        taken = seat.lay(others) if seed % 3 else ()
        rolls += seat.see(taken, seat.lay([*others, placed]), seat.rest(1)).rolls
    return rolls, [ROLL]


def his_grey_lands_late_beside_the_players(top, seed):
    seat = CarriedSeat(top, seed)
    seat.see(seat.throw("grey native"), seat.rest(1 + seed % 3))
    early = seat.see(seat.throw("red footprints, blue journal"), seat.rest(0.2))
    return early.rolls + seat.see(seat.throw("grey horseshoe"), seat.rest(1)).rolls, [ROLL]


FILMS = (
    lifted_and_laid_back,
    lifted_after_a_long_pause,
    carried_with_the_dice_in_view,
    second_phone_at_another_height,
    thrown_while_the_phone_is_turned,
    thrown_before_another_phone_takes_over,
    thrown_while_the_camera_is_lifted,
    nudged_over_a_card_that_has_answered,
    lifted_over_a_card_that_has_answered,
    played_dice_set_on_a_card_one_by_one,
    his_grey_lands_late_beside_the_players,
)
"""Each takes a table top and a seed, and returns what happened and what should have."""
