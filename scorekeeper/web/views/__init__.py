"""One blueprint a subject."""

from . import corrections, games, history, home, options, players, rounds, tables, transfer, watch

BLUEPRINTS = [
    module.blueprint
    for module in (home, tables, games, rounds, corrections, options, watch, history, players, transfer)
]
