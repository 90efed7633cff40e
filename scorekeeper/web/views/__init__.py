"""One blueprint a subject."""

from . import (
    board,
    corrections,
    games,
    history,
    home,
    imports,
    keys,
    offline,
    options,
    players,
    results,
    rounds,
    tables,
    transfer,
    watch,
    words,
)

_MODULES = (
    home,
    tables,
    keys,
    games,
    rounds,
    corrections,
    options,
    results,
    watch,
    board,
    history,
    players,
    imports,
    transfer,
    words,
    offline,
)
BLUEPRINTS = [module.blueprint for module in _MODULES]
