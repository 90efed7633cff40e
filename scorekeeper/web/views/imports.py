"""Importing a file: its preview, its progress, its undo, and the games in it that differ from ours."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from typing import Any

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ... import formats, gamefile
from ...scoring import Refusal
from ...storage import groups
from ...storage.db.connection import Damaged, db
from ...storage.imports import jobs, matching, replacements, run
from ...storage.imports.jobs import DONE, RUNNING, WAITING
from ...storage.imports.matching import Match
from ...storage.models import Group, Import
from .. import background
from ..display import importing
from ..display.i18n import _, say, this_evening, zone
from ..forms.base import Form
from ..forms.imports import ImportForm, ReplacementForm, nothing_imported, too_large_to_import
from ..guards import access
from ..guards.limits import IMPORTS, heavy_job, spend
from .common import see
from .exports import export_parts

blueprint = Blueprint("imports", __name__)

MOST_DIFFERENCES_SHOWN = 20
MOST_IMPORTS_SHOWN = 5
SECONDS_BEFORE_PROGRESS = 1.5
CHECKED_FOR_A_NEWCOMER = 1000
"""Games read before a browser is given a group, so that a bad file leaves it none. More would delay the progress."""


@blueprint.route("/import", methods=["GET", "POST"])
def upload() -> ResponseReturnValue:
    """Take a file. A game file is imported at once, since it has one reading. Any other file gets a preview."""
    if request.method == "POST":
        spend(IMPORTS)
    form = ImportForm()
    if form.validate_on_submit():
        with heavy_job() as place, form.refusals():
            if formats.is_game_file(form.content):
                return _import_game_file(form, place)
            with suppress(formats.Question):
                formats.read(form.content, {})
            return see(".show", code=_receive(form, form.content).code)
    return _import_page(form)


def _receive(form: ImportForm, content: bytes | None) -> Import:
    group = access.group_to_add_to(access.named_group())
    access.use_group(group)
    return jobs.receive(group, form.digest, form.file_name, content)


def _import_game_file(form: ImportForm, place: ExitStack) -> Response:
    games = gamefile.Games(form.content, gamefile.check_count)
    if access.current_group() is None:
        list(islice(games, CHECKED_FOR_A_NEWCOMER))
    job = _receive(form, None)
    _run(job, len(games), lambda group: matching.of_game_file(group, games), place, form.progress.pressed)
    if job.state != DONE:
        return see(".show", code=job.code)
    flash(" ".join(importing.said(job.report)))
    return see(".upload" if job.report.differing else "history.index")


def _run(
    job: Import, count: int, matches: Callable[[Group], Iterable[Match]], place: ExitStack, with_progress: bool
) -> None:
    """Run the import. With progress, it may still be running when this returns, and keeps the heavy job's `place`."""
    work = partial(run.run_import, job.id, matches, say)
    if jobs.begin(job, count):
        if with_progress:
            background.attempt(work, SECONDS_BEFORE_PROGRESS, place.pop_all())
        else:
            work()
    db.session.rollback()
    if not with_progress:
        jobs.wait_for(job)


def _import_page(shown: Form) -> ResponseReturnValue:
    group = access.current_group() if (named := access.named_group()) is None else access.member_group(named)
    waiting = replacements.waiting_in(group) if group else []
    first = waiting[:MOST_DIFFERENCES_SHOWN]
    page = render_template(
        "imports/upload.html",
        form=shown if isinstance(shown, ImportForm) else ImportForm(formdata=None),
        refusals=shown.problems,
        group=group,
        group_label=access.group_label(group),
        stranger=group is None and bool(groups.newest(1)),
        from_files={each.code for each in first if each.import_id},
        differences=replacements.differences(first),
        fingerprints={each.code: replacements.fingerprint([each]) for each in first}
        | {None: replacements.fingerprint(waiting)},
        waiting=len(waiting),
        latest=jobs.latest(group, MOST_IMPORTS_SHOWN) if group else [],
        too_large=too_large_to_import(),
        parts=_count_parts(group) if group else 0,
    )
    return page, shown.status


def _count_parts(group: Group) -> int:
    """Count the parts of the group's export. It must not fail on a damaged database, when exporting matters most."""
    with suppress(Damaged):
        return len(export_parts(group))
    db.session.rollback()
    return 1


@blueprint.route("/imports/<key:code>", methods=["GET", "POST"])
def show(code: str) -> ResponseReturnValue:
    """Show an import's preview, progress or report. The query string holds the answers to the preview's questions."""
    job = access.member_import(code)
    state = jobs.state_of(job)
    if state == WAITING:
        with heavy_job() as place:
            return _preview(job, place)
    if request.method == "POST":
        return see(".show", code=code)
    return _report(job), {"Refresh": "1"} if state == RUNNING else {}


def _report(job: Import) -> str:
    undecided = any(each.import_id == job.id for each in replacements.waiting_in(access.member_group(job.group_id)))
    return render_template("imports/show.html", job=job, state=jobs.state_of(job), undecided=undecided)


def _preview(job: Import, place: ExitStack) -> ResponseReturnValue:
    group, form = access.member_group(job.group_id), Form()
    answers = {name: request.args[name] for name in formats.QUESTIONS if name in request.args}
    shown: dict[str, Any] = {"question": None, "matches": [], "pasted": ""}
    try:
        reading = formats.read(job.content or b"", answers)
        matches = [_dated(match) for match in matching.of_results(group, reading.records, zone())]
        shown |= {"matches": matches, "names": importing.names(group, matches), "skipped": reading.skipped}
        shown["lookalikes"] = matching.count_possible_corrections(group, matches)
        shown["low"] = importing.look_like_places(reading.records)
        shown["undated"] = any(each.started_at is None for each in reading.records)
        if form.validate_on_submit():
            _run(job, len(matches), lambda _group: matches, place, with_progress=True)
            return see(".show", code=job.code)
    except formats.Question as question:
        shown["question"] = question
    except Refusal as refusal:
        form.form_errors.append(nothing_imported(refusal))
    if not job.name:
        shown["pasted"] = (job.content or b"").decode("utf-8-sig", "replace")
    context = {"job": job, "form": form, "answers": answers, "group_label": access.group_label(group)}
    return render_template(
        "imports/preview.html", again=ImportForm(formdata=None, text=shown["pasted"]), **context, **shown
    ), form.status


def _dated(match: Match) -> Match:
    """Give a result with no date this evening's. Its id is made before this, so it is the same on any day."""
    today = this_evening()
    began = match.record.started_at or datetime(today.year, today.month, today.day, tzinfo=UTC)
    return match._replace(record=replace(match.record, started_at=began, day_only=True))


@blueprint.route("/imports/<key:code>/undo", methods=["GET", "POST"])
def undo(code: str) -> ResponseReturnValue:
    job = access.member_import(code)
    if request.method == "POST":
        with heavy_job():
            jobs.undo(job)
        return see(".show", code=code)
    return render_template("imports/undo.html", job=job) if job.state == DONE else _report(job)


@blueprint.post("/import/choice")
def choose() -> ResponseReturnValue:
    group = access.member_group(access.named_group())
    form = ReplacementForm()
    if form.validate():
        with form.refusals():
            _apply_choice(group, form)
            if not form.errors:
                return see(".upload", table=group.id)
    return _import_page(form)


def _apply_choice(group: Group, form: ReplacementForm) -> None:
    if form.choice.data == "keep":
        settled, message = replacements.decline(group, form.game.data), _("Kept the version that was here.")
    else:
        with nullcontext() if form.game.data else heavy_job():
            done = replacements.accept(group, form.game.data, form.fingerprint.data)
        settled, message = done.games, _("Replaced with the other version. Undo, in the game, takes it back.")
        for refusal in {str(each): each for each in done.refusals}.values():
            form.refuse(refusal)
        if settled and done.refusals:
            message = _("Replaced: %(done)s. Not replaced: %(left)s.", done=settled, left=len(done.refusals))
    if settled:
        flash(message)
    elif not form.errors:
        flash(_("That choice had been made already, so this changed nothing."), "hint")
