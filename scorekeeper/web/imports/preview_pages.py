"""The pages of an import that waits: how its file was read, and all of its games."""

from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from flask import render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.formats.previews import Preview, preview
from scorekeeper.formats.reading import Found
from scorekeeper.formats.source import Source
from scorekeeper.scoring import Refusal
from scorekeeper.scoring.text import name_key
from scorekeeper.storage.imports import matching, names
from scorekeeper.storage.imports.matching import Match
from scorekeeper.storage.imports.run import Plan
from scorekeeper.storage.models import Import
from scorekeeper.storage.reports import history

from ..common.i18n import say, this_evening, zone
from ..common.paging import page_of
from ..guards import access
from .forms import ImportForm, ReadingForm
from .preview_wording import SetPreview

FIRST_GAMES = 5
LISTED_ON_A_PAGE = 100
CARDS_ON_A_PAGE = 12
NAMES_ON_A_PAGE = 30
MOST_PLAYERS_OFFERED = 200
LISTS = ("games", "left-out", "absent")


class Waiting:
    """An import that awaits confirmation: its file as the answers read it, compared with the group's games."""

    def __init__(self, job: Import, source: Source, form: ReadingForm, shown: Preview | None = None) -> None:
        self.job, self.source, self.form, self.group = job, source, form, access.member_group(job.group_id)
        try:
            self.shown = shown or preview(source, form.valid_answers)
        except Refusal as refusal:
            self.shown = Preview([], [], [], [], None, refusal)
        records = [game.record for game in self.shown.games]
        self.names = names.in_file(self.group, [record.game.players for record in records])
        self.nicknames = self.names.nicknames(form.nicknames)
        self._by_key = {name_key(name): player for name, player in self.nicknames.items()}
        self.matches = matching.of_results(self.group, records, zone(), self._by_key)
        self.new = sum(match.game_id is None for match in self.matches)
        self.problems = [*form.bad_answers, *([say(self.shown.problem)] if self.shown.problem else [])]
        try:
            names.check_apart(self.group, self.matches, self._by_key)
        except Refusal as refusal:
            self.problems.append(say(refusal))

    @property
    def is_ready(self) -> bool:
        return bool(self.matches) and not (self.problems or self.shown.questions)

    @property
    def plan(self) -> Plan:
        matches = list(map(_dated, self.matches))
        return Plan(
            len(matches),
            lambda _group: matches,
            only_results=True,
            nicknames=self.nicknames,
            answers=self.form.fingerprint,
        )

    def link(self, endpoint: str = "imports.show", **changes: Any) -> str:
        """Return the address of one of the import's pages, with the answers so far and these changes."""
        query: dict[str, Any] = self.form.query | changes
        return url_for(endpoint, code=self.job.code, **query)

    @cached_property
    def absent(self) -> list[str]:
        matched = {match.game_id for match in self.matches if match.game_id}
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
            lookalikes=matching.count_possible_corrections(self.group, self.matches, self._by_key),
            again=ImportForm(formdata=None, text=self.source.pasted),
        )
        return page, 422 if self.problems else self.form.status

    def list_page(self, kind: str) -> str:
        """Return a page of one of the `LISTS`."""
        items: list[Any] = self.listed if kind == "games" else self.shown.skipped if kind == "left-out" else self.absent
        page = page_of(items, LISTED_ON_A_PAGE)
        stored = history.by_codes(self.group, page.items) if kind == "absent" else []
        return render_template("imports/games.html", waiting=self, job=self.job, kind=kind, page=page, stored=stored)


def _dated(match: Match) -> Match:
    """Give this evening's date to a result that has none. Its id is already made, so the id ignores that date."""
    today = this_evening()
    began = match.record.started_at or datetime(today.year, today.month, today.day, tzinfo=UTC)
    return match._replace(record=replace(match.record, started_at=began, day_only=True))
