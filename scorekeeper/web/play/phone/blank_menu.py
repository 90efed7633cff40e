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
from ..menu.players_forms import PlayersForm
from ..setup.forms import EndForm, StartForm
from ..setup.rules_forms import RulesForm

_NO_SESSION: dict[str, Any] = {"meta": {"csrf": False}}


def pages() -> Iterator[Markup]:
    """Yield each page as a template element. One that lists the players comes for two, three, four, and pairs."""
    for players, pairs in ((2, False), (3, False), (4, True), (4, False)):
        stored = _blank_game(players, pairs)
        mode, form = stored.game.seating.mode, AdjustmentForm(stored, **_NO_SESSION)
        yield _render(f"adjustment-{mode}", "play/entry/adjust.html", stored=stored, form=form)
        yield _render(f"paper-{mode}", "play/phone/paper.html", stored=stored, form=StartForm(stored, **_NO_SESSION))
    contexts: dict[str, dict[str, Any]] = {
        "menu": {"guest": False},
        "players": {"form": PlayersForm(stored, **_NO_SESSION), "known": [], "guest": False, "totals": None},
        "rules": {"form": RulesForm(stored, **_NO_SESSION), "paper": None, "effect": {}, "in_parts": False},
        "details": {"form": DetailsFields(**_NO_SESSION)},
        "end": {"form": EndForm(stored, **_NO_SESSION), "sheet": None, "leaders": "__leaders__"},
    }
    for name, context in contexts.items():
        yield _render(name, f"play/menu/{name}.html", stored=stored, **context)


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
