"""One blueprint a subject."""

from . import corrections, games, history, home, options, players, results, rounds, tables, transfer, watch, words

_MODULES = home, tables, games, rounds, corrections, options, results, watch, history, players, transfer, words
BLUEPRINTS = [module.blueprint for module in _MODULES]
