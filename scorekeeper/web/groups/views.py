"""Groups: naming them, choosing among them, and joining two."""

from flask import Blueprint, abort, flash, render_template, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorekeeper.storage import groups
from scorekeeper.storage.joining import join as joining
from scorekeeper.storage.joining import roster
from scorekeeper.storage.models import Group

from ..common.addresses import sharing
from ..common.base_forms import Form
from ..common.i18n import _
from ..common.redirects import see
from ..guards import access
from ..guards.limits import heavy_job
from .forms import GroupNameForm

blueprint = Blueprint("groups", __name__)


@blueprint.get("/table")
def show() -> str:
    group = access.current_group()
    return _page(group, GroupNameForm(obj=group))


def _page(group: Group | None, form: GroupNameForm) -> str:
    mine, shared = access.my_groups(), sharing()
    return render_template(
        "groups/show.html",
        shared=shared,
        group=group,
        groups=mine,
        joinable=[each for each in access.held_groups() if group and each is not group and roster.in_both(group, each)],
        labels=groups.labels([*mine, *filter(None, [group])]),
        invite=group and shared.link(url_for("keys.join", key=group.key)),
        board=group and shared.link(url_for("board.show", key=group.board_key)),
        owner=access.is_owner(),
        form=form,
    )


@blueprint.get("/tables")
def choose() -> str:
    """List every group for the owner, whose link opens other families' too."""
    if not access.is_owner():
        abort(404)
    mine = groups.largest(access.MOST_LISTED)
    return render_template("groups/choose.html", groups=mine, labels=groups.labels(mine), sizes=groups.sizes(mine))


@blueprint.post("/tables/new")
def create() -> Response:
    access.new_group()
    return see("games.new")


@blueprint.post("/tables/<int:group_id>/use")
def use(group_id: int) -> Response:
    group = access.member_group(group_id)
    offer_to_join(group)
    access.use_group(group)
    return see("home.index")


@blueprint.post("/tables/<int:group_id>/keep")
def keep(group_id: int) -> Response:
    """Give this browser the group's own key, and take the owner's away."""
    group = access.member_group(group_id)
    flash(_("This phone keeps this group, and no longer has the owner's access."))
    offer_to_join(group)
    access.hold_keys([group.key, *access.held_keys()])
    access.hold_owner_keys()
    access.use_group(group)
    return see("home.index")


def offer_to_join(group: Group) -> None:
    """Offer to join the group that a browser is entering with a newer one of the browser's own.

    A phone that was locked out may have started a second group for the same people. The groups must share two players,
    since one shared name is more likely the phone's owner, who plays in both.
    """
    held = access.held_groups()
    if group in held:
        return
    younger = next((each for each in held if each.id > group.id and len(roster.in_both(group, each)) > 1), None)
    if younger:
        name = groups.labels([younger])[younger.id]
        message = _("This phone has another group too (%(name)s). Are they the same people?", name=name)
        flash(message, f"join {group.id} {younger.id}")


@blueprint.route("/tables/<int:group_id>/join/<int:other_id>", methods=["GET", "POST"])
def join(group_id: int, other_id: int) -> ResponseReturnValue:
    """Make two groups one. It does not matter which is named first."""
    both = sorted(map(access.member_group, (group_id, other_id)), key=lambda each: each.id)
    form = Form()
    if form.validate_on_submit():
        with heavy_job(), form.refusals():
            return _see_joined(joining.join(*both))
    page = render_template(
        "groups/join.html",
        both=both,
        labels=groups.labels(both),
        sizes=groups.sizes(both),
        names=roster.in_both(*both),
        form=form,
    )
    return page, form.status


def _see_joined(joined: joining.Joined) -> Response:
    access.use_group(access.member_group(joined.group_id))
    flash(_("The two groups are one now."))
    if joined.copies:
        flash(_("Games that both had, and that now count once: %(count)s.", count=joined.copies), "hint")
    return see("imports.upload" if joined.differing else "home.index")


@blueprint.post("/tables/<int:group_id>/name")
def rename(group_id: int) -> ResponseReturnValue:
    group = access.member_group(group_id)
    form = GroupNameForm()
    if form.validate():
        groups.rename(group, form.name.data or "")
        flash(_("Saved."))
        return see(".show")
    return _page(group, form), form.status
