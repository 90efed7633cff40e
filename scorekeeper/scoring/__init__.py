"""The rules of 1000, using the standard library alone. `replay` turns a `Game` into a `Sheet`."""

from .engine import replay
from .game import Game, Start
from .refusal import Refusal
from .rounds import Adjustment, Called, Conceded, Played, Redeal, Round, Talon
from .rules import Rules
from .sheet import Cell, Reason, Row, Sheet, Standing, Why

__all__ = [
    "Adjustment",
    "Called",
    "Cell",
    "Conceded",
    "Game",
    "Played",
    "Reason",
    "Redeal",
    "Refusal",
    "Round",
    "Row",
    "Rules",
    "Sheet",
    "Standing",
    "Start",
    "Talon",
    "Why",
    "replay",
]
