"""One page of a list that is already in memory."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from flask import request

T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    items: Sequence[T]
    number: int
    last: int
    field: str
    """The field of the query string that holds the number."""


def page_of(items: Sequence[T], size: int, field: str = "page") -> Page[T]:
    """Return the page that the request asks for, or the nearest that exists."""
    last = max(1, -(-len(items) // size))
    number = min(max(1, request.args.get(field, 1, type=int)), last)
    return Page(items[(number - 1) * size : number * size], number, last, field)
