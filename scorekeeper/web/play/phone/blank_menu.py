"""The menu's pages for a game that is not known yet. static/menu/markup.js fills in each `__gap__`."""

from collections.abc import Iterator
from typing import Any

from flask import render_template
from markupsafe import Markup

from scorekeeper.scoring import Game
from scorekeeper.storage.db.game_text import GameText
from scorekeeper.storage.models import PLAYING, Group, Player, Seat, StoredGame

from ...history.result_forms import DetailsFields
from ..entry.forms import AdjustmentForm
from ..menu import views
from ..menu.continuing_forms import ContinueForm
from ..setup.forms import DealerForm, EndForm, StartForm, TitleForm
from ..setup.rules_forms import RulesForm

_NO_SESSION: dict[str, Any] = {"meta": {"csrf": False}}


def pages() -> Iterator[Markup]:
    """Yield each page as a template element. One that lists the players comes for two, three, four, and pairs."""
    for players, pairs in ((2, False), (3, False), (4, False), (4, True)):
        stored = _blank_game(players, pairs)
        for name, (template, context) in _pages_with_players(stored).items():
            yield _render(f"{name}-{stored.game.seating.mode}", template, stored=stored, **context)
    yield _render("details", "play/menu/details.html", stored=stored, form=DetailsFields(**_NO_SESSION))
    form = RulesForm(stored, **_NO_SESSION)
    yield _render("rules", "play/menu/rules.html", stored=stored, form=form, effect={}, in_parts=False)


def _render(name: str, template: str, **context: Any) -> Markup:
    return Markup(render_template(template, layout="play/phone/menu_page.html", id=f"menu-{name}", **context))


def _blank_game(players: int, pairs: bool) -> StoredGame:
    names = tuple(f"__name{seat}__" for seat in range(players))
    return StoredGame(
        code="__code__",
        uid="",
        group=Group(key=""),
        seats=[Seat(player=Player(name=name)) for name in names],
        text=GameText.of(Game(players=names, pairs=pairs)),
        state=PLAYING,
        revision=0,
    )


def _pages_with_players(stored: StoredGame) -> dict[str, tuple[str, dict[str, Any]]]:
    menu = {"dealer_form": DealerForm(stored, **_NO_SESSION), "title_form": TitleForm(stored, **_NO_SESSION)}
    players = {"totals": [f"__total{seat}__" for seat in range(len(stored.seats))], "later": None, "known": []}
    end = {"sheet": None, "leaders": "__leaders__"}
    return {
        "menu": ("play/menu/menu.html", {**menu, "guest": False, "refusals": []}),
        "adjustment": ("play/entry/adjust.html", {"form": AdjustmentForm(stored, **_NO_SESSION)}),
        "continue": ("play/menu/continue.html", {"form": ContinueForm(stored, **_NO_SESSION), **players}),
        "end": ("play/menu/end.html", {"form": EndForm(stored, **_NO_SESSION), **end}),
        "seats": ("play/menu/seats.html", views.seat_forms(stored, **_NO_SESSION)),
        "start": ("play/menu/start.html", {"form": StartForm(stored, **_NO_SESSION)}),
    }
