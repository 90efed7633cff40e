"""Importing a file: its preview, its progress, its undo, and the games in it that differ from ours."""

from contextlib import ExitStack, nullcontext, suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorekeeper import gamefile
from scorekeeper.formats import source
from scorekeeper.formats.cells.file_kinds import is_game_file
from scorekeeper.formats.previews import preview
from scorekeeper.formats.results.choice import TRIED_LINES
from scorekeeper.scoring import Refusal
from scorekeeper.settings import MEGABYTE
from scorekeeper.storage import groups
from scorekeeper.storage.db.connection import Damaged, db
from scorekeeper.storage.imports import jobs, matching, replacements, run, spellings
from scorekeeper.storage.imports.jobs import DONE, RUNNING, WAITING
from scorekeeper.storage.imports.run import Plan
from scorekeeper.storage.models import Group, Import
from scorekeeper.storage.reports import history

from ..common.base_forms import Form
from ..common.i18n import _, say
from ..common.paging import page_of
from ..common.redirects import see
from ..exports.views import export_parts
from ..guards import access
from ..guards.limits import IMPORTS, heavy_job, spend
from . import background, report_wording
from .forms import ImportForm, ReadingForm, ReplacementForm, nothing_imported, too_large_to_import
from .preview_pages import LISTED_ON_A_PAGE, LISTS, Waiting

blueprint = Blueprint("imports", __name__)

MOST_DIFFERENCES_SHOWN = 20
MOST_IMPORTS_SHOWN = 5
SECONDS_BEFORE_PROGRESS = 1.5
SHORTEST_ENTRY = 48
"""The fewest bytes that an export allows for an entry of a sheet, when it splits a group into parts."""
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
            if is_game_file(form.content):
                return _import_game_file(form, place)
            return _begin_preview(form)
    return _import_page(form)


def _begin_preview(form: ImportForm) -> ResponseReturnValue:
    """Parse the file, and keep its cells. If no game is found, the error comes with the reading, to correct it."""
    parsed = source.parse(form.content)
    parsed.pasted = str(form.text.data) if form.pasted else ""
    shown = preview(_beginning(parsed), {})
    shown = preview(parsed, {}) if shown.problem else shown
    if shown.problem and not shown.can_be_corrected:
        raise shown.problem
    job = _receive(form, source.pack(parsed))
    if shown.problem:
        return Waiting(job, parsed, ReadingForm(formdata=None), shown).page()
    return see(".show", code=job.code)


def _beginning(parsed: source.Source) -> source.Source:
    """Return the sheets' first rows, which show whether there is a game. Too many games show only in all of them."""
    if sum(len(sheet.lines[1:]) for sheet in parsed.sheets) > gamefile.MOST_GAMES:
        return parsed
    return replace(parsed, sheets=[sheet._replace(lines=sheet.lines[:TRIED_LINES]) for sheet in parsed.sheets])


def _receive(form: ImportForm, content: bytes | None, group: Group | None = None) -> Import:
    group = group or access.group_to_add_to(access.named_group())
    access.use_group(group)
    return jobs.receive(group, form.digest, form.file_name, content)


def _import_game_file(form: ImportForm, place: ExitStack) -> Response:
    games = gamefile.Games(form.content, most_rounds=form.most_mb * MEGABYTE // SHORTEST_ENTRY)
    if access.current_group() is None:
        list(islice(games, CHECKED_FOR_A_NEWCOMER))
    job = _receive(form, None, _own_group(games))
    plan = Plan(
        len(games),
        lambda group: matching.of_game_file(group, games),
        tournaments=games.tournaments,
        evenings=games.evenings,
    )
    _run(job, plan, place, form.progress.pressed)
    differs = job.report.differing or job.report.renamed
    if jobs.state_of(job) != DONE or (job.report.absent and not differs):
        return see(".show", code=job.code)
    flash(" ".join(report_wording.said(job.report)))
    return see(".upload" if differs else "history.index")


def _own_group(games: gamefile.Games) -> Group | None:
    """Return the group that a phone's file belongs to, if this browser is in it."""
    group = groups.by_name_in_file(games.group) if games.group else None
    if group is None or not access.opens(group.key):
        return None
    if group is not access.current_group():
        flash(
            _(
                "These games began in another of your groups, and belong there: %(name)s.",
                name=access.group_label(group),
            ),
            "hint",
        )
    return group


def _run(job: Import, plan: Plan, place: ExitStack, with_progress: bool) -> None:
    """Run the import. With progress, it may still be running when this returns, and keeps the heavy job's `place`."""
    work = partial(run.run_import, job.id, plan, say)
    if jobs.begin(job, plan.count, plan.answers):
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
    done = jobs.of_group(group) if group else []
    first = (tuple(replacements.waiting_in(group, each.code)) for each in waiting[:MOST_DIFFERENCES_SHOWN] if group)
    page = render_template(
        "imports/upload.html",
        form=shown if isinstance(shown, ImportForm) else ImportForm(formdata=None),
        refusals=shown.problems,
        group=group,
        group_label=access.group_label(group),
        stranger=group is None and bool(groups.newest(1)),
        differences={parts: replacements.differences(parts) for parts in dict.fromkeys(first) if parts},
        fingerprint=replacements.fingerprint,
        waiting=waiting,
        renames=spellings.waiting(done),
        latest=done[:MOST_IMPORTS_SHOWN],
        all_imports=len(done),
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
        return _see_report(job, ReadingForm())
    return _report(job), {"Refresh": "1"} if state == RUNNING else {}


def _preview(job: Import, place: ExitStack) -> ResponseReturnValue:
    """Show the preview, or import it. A post that changes the reading only leads to the new preview."""
    form = ReadingForm()
    if form.validate_on_submit() and (form.games.pressed or form.only_shows or form.changes_reading):
        if form.games.pressed:
            return see(".games", code=job.code, **form.query)
        if cells := request.form.get("cells"):
            return see(".show", code=job.code, cells=cells, **form.query)
        if not form.only_shows:
            flash(_("The reading has changed, so nothing is imported yet. Check it, and import."), "hint")
        return see(".show", code=job.code, _anchor=form.apply.data or None, **form.query)
    waiting = Waiting(job, source.unpack(job.content or b""), form)
    if form.validate_on_submit() and waiting.is_ready:
        try:
            _run(job, waiting.plan, place, with_progress=True)
            return _see_report(job, form)
        except Refusal as refusal:
            waiting.problems.append(nothing_imported(refusal))
    return waiting.cells_page(request.args["cells"]) if "cells" in request.args else waiting.page()


def _see_report(job: Import, form: ReadingForm) -> Response:
    if job.state in (RUNNING, DONE) and job.report.answers != form.fingerprint:
        flash(
            _("This file was imported already, with other choices. To use these, undo it and choose it again."), "hint"
        )
    return see(".show", code=job.code)


@blueprint.get("/imports/<key:code>/games")
def games(code: str) -> ResponseReturnValue:
    """List a preview's games, what it leaves out, or the games that its file lacks."""
    job, kind = access.member_import(code), request.args.get("list", "")
    if job.state != WAITING:
        return _report(job)
    with heavy_job():
        waiting = Waiting(job, source.unpack(job.content or b""), ReadingForm())
        return waiting.list_page(kind if kind in LISTS else LISTS[0])


def _report(job: Import) -> str:
    group, absent = access.member_group(job.group_id), page_of(job.report.absent, LISTED_ON_A_PAGE)
    undecided = any(each.import_id == job.id for each in replacements.waiting_in(group)) or spellings.waiting([job])
    context = {"undecided": undecided, "absent": absent, "stored": history.by_codes(group, absent.items)}
    return render_template(
        "imports/show.html", job=job, state=jobs.state_of(job), undoable=jobs.can_be_undone(job), **context
    )


@blueprint.get("/imports")
def index() -> str:
    group = access.member_group(access.named_group())
    return render_template("imports/index.html", group=group, page=page_of(jobs.of_group(group), LISTED_ON_A_PAGE))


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
    renames = [] if form.game.data else spellings.waiting(jobs.of_group(group))
    if form.player.raw_data:
        renames = [each for each in renames if each.spelling.id == form.player.data]
        settled, message = 0, ""
    elif form.choice.data != "replace":
        settled, message = replacements.decline(group, form.game.data), _("Kept the version that was here.")
    else:
        with nullcontext() if form.game.data else heavy_job():
            done = replacements.accept(group, form.game.data, form.fingerprint.typed)
        settled, message = done.games, _("Replaced with the other version.")
        for refusal in {str(each): each for each in done.refusals}.values():
            form.refuse(refusal)
        if settled and done.refusals:
            message = _("Replaced: %(done)s. Not replaced: %(left)s.", done=settled, left=len(done.refusals))
    if settled:
        flash(message)
    for rename in renames:
        flash(_settle(rename, form.choice.data))
    if not (settled or renames or form.errors):
        flash(_("That choice had been made already, so this changed nothing."), "hint")


def _settle(rename: spellings.Rename, choice: str) -> str:
    """Apply the choice about a player's name, and return what it did."""
    ours, theirs = rename.spelling.person.name, rename.spelling.name
    spellings.settle(rename, choice)
    if choice == "apart":
        return _("%(one)s and %(other)s are two players.", one=ours, other=theirs)
    return _("The player's name is %(name)s.", name=theirs if choice == "replace" else ours)
