"""One blueprint a subject."""

from . import corrections, games, history, home, options, players, results, rounds, tables, transfer, watch

BLUEPRINTS = [
    module.blueprint
    for module in (home, tables, games, rounds, corrections, options, results, watch, history, players, transfer)
]
