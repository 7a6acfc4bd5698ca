"""The open question, with the taps that answer it."""

from itertools import groupby

from mackenzie_engine.cards import Kind, Tribe
from mackenzie_engine.dice import Die
from mackenzie_table.conversation.forms import Option
from mackenzie_table.conversation.question import Options
from mackenzie_table.conversation.questions.your_cards import YourCards
from mackenzie_table.conversation.replies import Reply
from mackenzie_table.game.entries import Answer
from mackenzie_table.game.state import Game
from mackenzie_table.running.commands import CameraMode
from mackenzie_table.running.port import Snapshot
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import card_name
from mackenzie_web.view import book, drawings
from mackenzie_web.view.offers import Json, Offers, buttons, looks_of, text


def prompt(snapshot: Snapshot) -> str:
    if snapshot.camera.mode is CameraMode.RELIGHT:
        return _("Throw one die of each colour. That throw is not played.")
    return snapshot.question.words()


def answers(snapshot: Snapshot, offers: Offers, strong: Reply | None = None) -> list[Json]:
    question, form = snapshot.question, snapshot.question.form()
    can_show = question.game.needs and question.about() and snapshot.camera.works
    blocks = [
        text(
            f"{question.rule()} {question.hint()}".strip()
            + (_(" Or show the card to the camera.") if can_show else ""),
            "hint",
        )
    ]
    if snapshot.close_up is not None:
        blocks.append({"kind": "image", "src": f"close-up/{offers.question}", "alt": _("As the camera saw it")})
    blocks += option_blocks(question.options(), offers, strong or question.default())
    if isinstance(question, YourCards):
        blocks.append(your_cards(question.game, only=Kind.TRIBE))
    if form is None:
        return blocks
    asked = offers.form(form)
    place = len(blocks) - bool(question.options())  # The last option is the way out of the form.
    return [
        *blocks[:place],
        *(_known_cards(snapshot, offers) if asked["draws"] and question.about() else []),
        asked,
        *blocks[place:],
    ]


def your_cards(game: Game, only: Kind | None = None) -> Json:
    cards = [card for card in game.yours or () if not isinstance(card, Kind) and only in (None, card.kind)]
    title = _("Your tribes") if only else f"{_('Your cards')}: {len(game.yours or ())}"
    return {"kind": "cards", "title": title, "cards": [drawings.card(card) for card in reversed(cards)]}


def option_blocks(options: Options, offers: Offers, strong: Reply | None = None, prefix: str = "") -> list[Json]:
    def way_to_show(option: Option) -> tuple[str, str]:
        is_tribe = isinstance(option.shows, Tribe) and option.group
        layout = "faces" if isinstance(option.shows, Die) else "tribes" if is_tribe else "wide"
        return option.group, f"{layout} drawn" if layout == "wide" and option.shows else layout

    def button(option: Option) -> Json:
        reply = options[option]
        return offers.button(prefix + option.name, "", reply, strong=reply == strong) | looks_of(option)

    groups = groupby(options, way_to_show)
    return [buttons(*map(button, group), title=title, layout=layout) for (title, layout), group in groups]


def _known_cards(snapshot: Snapshot, offers: Offers) -> list[Json]:
    pictured = (
        offers.button(f"card {card}", "", Answer((card,)), name=card_name(card), picture=picture)
        for card, picture in book.known_cards(snapshot, Kind.DISCOVERY).items()
    )
    return [buttons(*pictured, title=_("Known cards"), layout="pictures")]
