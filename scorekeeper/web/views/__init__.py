"""One blueprint a subject."""

from . import (
    board,
    corrections,
    exports,
    games,
    groups,
    history,
    home,
    imports,
    keys,
    offline,
    options,
    players,
    results,
    rounds,
    summaries,
    sync,
    watch,
    words,
)

_MODULES = (
    home,
    groups,
    keys,
    games,
    rounds,
    corrections,
    options,
    sync,
    results,
    watch,
    board,
    history,
    summaries,
    players,
    imports,
    exports,
    words,
    offline,
)
BLUEPRINTS = [module.blueprint for module in _MODULES]
