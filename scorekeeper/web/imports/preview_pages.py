"""The pages of an import that waits: how its file was read, and all of its games."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from flask import abort, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.formats.previews import Preview, preview
from scorekeeper.formats.reading import Found
from scorekeeper.formats.source import Source
from scorekeeper.scoring import Refusal
from scorekeeper.scoring.text import name_key
from scorekeeper.storage.games import games
from scorekeeper.storage.imports import matching, names, result_matching
from scorekeeper.storage.imports.matching import Match
from scorekeeper.storage.imports.run import Plan
from scorekeeper.storage.models import Import, StoredGame
from scorekeeper.storage.reports import history

from ..common.i18n import say, this_evening, zone
from ..common.paging import page_of
from ..guards import access
from . import outcomes
from .forms import ImportForm, ReadingForm
from .grid import Grid
from .preview_wording import SetPreview

FIRST_GAMES = 3
LISTED_ON_A_PAGE = 100
CARDS_ON_A_PAGE = 12
NAMES_ON_A_PAGE = 30
MOST_PLAYERS_OFFERED = 200
LISTS = ("games", "left-out", "absent", "corrected")
PAIRS_SHOWN = 3
MOST_REPLACED = 1000
"""Each is a change of its own, which Undo in the game takes back."""


class Waiting:
    """An import that awaits confirmation: its file as the answers read it, compared with the group's games."""

    def __init__(self, job: Import, source: Source, form: ReadingForm, shown: Preview | None = None) -> None:
        self.job, self.source, self.form, self.group = job, source, form, access.member_group(job.group_id)
        try:
            self.shown = shown or preview(source, form.valid_answers)
        except Refusal as refusal:
            self.shown = Preview([], [], [], [], None, refusal)
        records = [game.record for game in self.shown.games]
        self.problems = [*form.bad_answers, *([say(self.shown.problem)] if self.shown.problem else [])]
        self.names = names.in_file(self.group, [record.game.players for record in records])
        self.nicknames = self.names.nicknames(form.nicknames)
        by_key, undated = {name_key(name): player for name, player in self.nicknames.items()}, None
        with self._noting_refusals():
            undated = form.undated()
        self.matches = result_matching.of_results(self.group, records, zone(), by_key, undated)
        self.corrections = [match for match in self.matches if match.corrects]
        self.undated = sum(not (match.game_id or match.record.started_at) for match in self.matches)
        self.replaces = form.query.get("corrected") == "replace"
        self.new = sum(match.game_id is None for match in self.matches) - self.replaces * len(self.corrections)
        with self._noting_refusals():
            names.check_apart(self.group, self.matches, by_key)
            if self.replaces and len(self.corrections) > MOST_REPLACED:
                raise Refusal("An import replaces up to %(most)s results. Undo the earlier one.", most=MOST_REPLACED)

    @contextmanager
    def _noting_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.problems.append(say(refusal))

    @property
    def asks(self) -> str | None:
        """Return which question comes next: one about the `file`, `when` its games were, or what is `corrected`."""
        if self.shown.questions or self.undated:
            return "file" if self.shown.questions else "when"
        return "corrected" if self.corrections and self.form.query.get("corrected") not in ("replace", "add") else None

    @property
    def is_ready(self) -> bool:
        return bool(self.matches) and not (self.problems or self.asks)

    @property
    def plan(self) -> Plan:
        matches = self.matches
        return Plan(
            len(matches),
            lambda _group: matches,
            only_results=True,
            nicknames=self.nicknames,
            answers=self.form.fingerprint,
            replaces=self.replaces,
        )

    def link(self, endpoint: str = "imports.show", **changes: Any) -> str:
        """Return the address of one of the import's pages, with the answers so far and these changes."""
        query: dict[str, Any] = self.form.query | changes
        return url_for(endpoint, code=self.job.code, **query)

    @cached_property
    def absent(self) -> list[str]:
        replaces = self.form.query.get("corrected") != "add"
        matched = {found for match in self.matches if (found := match.game_id or (replaces and match.corrects))}
        return matching.absent(self.group, matched, len(self.matches), only_results=True)

    @property
    def listed(self) -> list[tuple[Found, Match]]:
        """Return each game with its match: odd games first, then other doubtful ones, new ones and the rest."""
        return sorted(
            zip(self.shown.games, self.matches, strict=True),
            key=lambda each: (
                not any(doubt.odd for doubt in each[0].doubts),
                not each[0].doubts,
                bool(each[1].game_id),
            ),
        )

    def page(self) -> ResponseReturnValue:
        cards = [SetPreview(alike, self.shown.games) for alike in self.shown.sets]
        question = next(iter(self.shown.questions), None)
        page = render_template(
            "imports/preview.html",
            waiting=self,
            job=self.job,
            form=self.form,
            shown=self.shown,
            group_label=access.group_label(self.group),
            cards=page_of(cards, CARDS_ON_A_PAGE, "sheets"),
            new_names=page_of(self.names.new, NAMES_ON_A_PAGE, "names"),
            offered=(self.names.regulars[:MOST_PLAYERS_OFFERED], self.names.new[:MOST_PLAYERS_OFFERED]),
            first_games=self.listed[:FIRST_GAMES],
            gives=outcomes.of_question(self.source, self.form.valid_answers, question) if question else {},
            question=question,
            pairs=self._with_earlier(self.corrections[:PAIRS_SHOWN]),
            today=this_evening(),
            again=ImportForm(formdata=None, text=self.source.pasted),
        )
        return page, 422 if self.problems else self.form.status

    def _with_earlier(self, some: Sequence[Match]) -> list[tuple[StoredGame, Match]]:
        earlier = {stored.id: stored for stored in games.by_ids([match.corrects or 0 for match in some])}
        return [(earlier[match.corrects], match) for match in some if match.corrects in earlier]

    def list_page(self, kind: str) -> str:
        """Return a page of one of the `LISTS`."""
        if kind in ("games", "absent"):
            items: list[Any] = self.listed if kind == "games" else self.absent
        else:
            items = self.shown.skipped if kind == "left-out" else self.corrections
        page = page_of(items, LISTED_ON_A_PAGE)
        stored = history.by_codes(self.group, page.items) if kind == "absent" else []
        pairs = self._with_earlier(page.items) if kind == "corrected" else []
        context = {"kind": kind, "page": page, "stored": stored, "pairs": pairs}
        return render_template("imports/games.html", waiting=self, job=self.job, **context)

    def cells_page(self, corner: str) -> str:
        """Return a few rows of a sheet, to correct. `corner` is the sheet's number and the first row's: 2.14."""
        found = re.fullmatch(r"([0-9]{1,4})\.([0-9]{1,7})", corner)
        if not found or not 1 <= int(found[1]) <= len(self.shown.sheets):
            abort(404)
        grid = Grid(self.shown.sheets[int(found[1]) - 1], int(found[2]))
        return render_template("imports/cells.html", waiting=self, job=self.job, form=self.form, grid=grid)
