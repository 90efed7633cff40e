"""What the views share for the life of the app."""

import threading
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from cachetools import LRUCache
from flask import current_app
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from scorekeeper.network import Listening
from scorekeeper.settings import Settings
from scorekeeper.storage.db.startup import OpenDatabase
from scorekeeper.storage.models import Group
from scorekeeper.storage.reports.ratings import RatedGames
from scorekeeper.tls.own_https import OwnHttps

from .heavy_jobs import HeavyJobs
from .one_time_tokens import OneTimeTokens

T = TypeVar("T")
P = ParamSpec("P")


class Cache(Generic[T]):
    """A bounded cache that threads share. Each key includes a stamp, so no entry is ever out of date."""

    def __init__(self, most: int, size: Callable[[T], int] | None = None) -> None:
        self._entries: LRUCache[Hashable, T] = LRUCache(most, size)
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            if key in self._entries:
                return self._entries[key]
        made = make()
        with self._lock:
            if self._entries.getsizeof(made) <= self._entries.maxsize:
                self._entries[key] = made
        return made


class Move(NamedTuple):
    """What a phone at the IP address `phone` takes along to the https address at `host`."""

    host: str | None
    phone: str | None
    group_keys: list[str]
    card_keys: list[str]
    preferences: dict[str, str]


class Services:
    def __init__(self, settings: Settings, database: OpenDatabase, listening: Listening) -> None:
        self.settings = settings
        self.listening = listening
        self.database = database
        self.limiter = FixedWindowRateLimiter(MemoryStorage())
        self.heavy_jobs = HeavyJobs()
        self.watch_pages: Cache[bytes] = Cache(6_000_000, len)
        self.ratings: Cache[RatedGames] = Cache(60_000, lambda games: 1 + len(games))
        self.reports: Cache[Any] = Cache(2000)
        self.own_https: OwnHttps | None = None
        """None under another WSGI server, and on a server with a public address."""
        self.owner_links: OneTimeTokens[bool] = OneTimeTokens(seconds=120)
        self.moves: OneTimeTokens[Move] = OneTimeTokens(seconds=60)
        self.arrivals: dict[int, int] = {}
        """By a group's id, when a phone last opened its invite."""


def services() -> Services:
    found: Services = current_app.extensions["scorekeeper"]
    return found


def until_results_change(report: Callable[Concatenate[Group, P], T]) -> Callable[Concatenate[Group, P], T]:
    """Cache a report on a group's results. It must hold no model and no translated text."""

    @wraps(report)
    def cached(group: Group, /, *args: P.args, **options: P.kwargs) -> T:
        key = report, group.id, group.stamp, *args, *options.items()
        found: T = services().reports.get(key, lambda: report(group, *args, **options))
        return found

    return cached
