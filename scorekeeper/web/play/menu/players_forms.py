"""The form for a game's players. static/setup/read-players.js is its twin."""

from typing import Any

from wtforms import Field, ValidationError

from scorekeeper.scoring import Refusal, Start
from scorekeeper.scoring.continuation import NewSeat
from scorekeeper.scoring.game import check_start
from scorekeeper.scoring.text import name_key
from scorekeeper.storage.games import change_kinds as kinds
from scorekeeper.storage.games import continuations
from scorekeeper.storage.games.change_kinds import Change
from scorekeeper.storage.models import StoredGame

from ...common.base_forms import RevisionForm
from ...common.fields import SEATS, ChoiceField, SeatList, WholeField
from ...common.i18n import _, _l, say
from ..setup.forms import SeatsFields

RENAMINGS: dict[str, type[kinds.GiveSeat | kinds.Respell]] = {"sat": kinds.GiveSeat, "spelling": kinds.Respell}
"""The answers about a new name that change nobody's place."""


def _role(form: "PlayersForm", field: Field) -> None:
    place = form.roles.entries.index(field)
    if field.data is None and form.begun and form.newcomers.get(place) is not None:
        raise ValidationError(_("Say who this is: %(name)s.", name=form.players[place].typed))


def _total(form: "PlayersForm", field: Field) -> None:
    try:
        check_start(Start(total=field.data or 0), form.game.rules)
    except Refusal as refusal:
        raise ValidationError(f"{form.players[form.totals.entries.index(field)].typed}: {say(refusal)}") from None


class PlayersForm(SeatsFields, RevisionForm):
    """The table as it is to be. A total follows its player's name, and each new name has a role and a total."""

    roles = SeatList(ChoiceField(words=["takes_over", "joins", *RENAMINGS], validators=[_role]))
    totals = SeatList(WholeField(_l("Starting total"), [_total]))

    def __init__(self, stored: StoredGame, **options: Any) -> None:
        game = stored.game
        super().__init__(stored=stored, players=stored.names, first_dealer=game.dealer, pairs=game.pairs, **options)
        self.begun = game.has_begun or not stored.playing or bool(stored.continues and continuations.earlier(stored))
        if self.begun or stored.tournament:
            self.pairs.data = game.pairs

    @property
    def stayers(self) -> dict[int, int]:
        """Return the present seat of each player who stays, by their place in the form."""
        seats = {name_key(name): seat for seat, name in enumerate(self.game.players)}
        keys = {place: name_key(self.players[place].typed) for place in self.taken}
        return {place: seats[key] for place, key in keys.items() if key in seats}

    @property
    def newcomers(self) -> dict[int, int | None]:
        """Return, by each new name's place, the seat of the leaver whom it may replace. The same place comes first."""
        stayers = self.stayers
        new = [place for place in self.taken if place not in stayers]
        left = [seat for seat in range(len(self.game.players)) if seat not in stayers.values()]
        others = (seat for seat in left if seat not in new)
        return {place: place if place in left else next(others, None) for place in new}

    def changes(self) -> list[Change]:
        """Return the corrections of names, and then the change to the seats or else to the dealer."""
        game, ticket, replaced = self.game, self.ticket, self.newcomers
        names, roles = self.players.data, self.roles.data
        seats = self.stayers | {place: seat for place, seat in replaced.items() if roles[place] != "joins"}
        found: list[Change] = []
        for place, seat in ((place, seats.get(place)) for place in self.taken):
            if seat is not None and place in replaced and roles[place] in RENAMINGS:
                found.append(RENAMINGS[roles[place]](ticket, seat, names[place]))
            elif seat == place and place not in replaced and names[place] != game.players[place]:
                found.append(kinds.Respell(ticket, place, names[place]))
        order = [seats.get(place) for place in self.taken]
        handed_over = any(roles[place] not in RENAMINGS for place in replaced)
        if order == [*SEATS[: len(game.players)]] and not handed_over and self.seating == game.seating:
            return [*found, kinds.SetDealer(ticket, self.dealer if self.stored.playing else game.dealer)]
        if self.stored.example:
            raise Refusal("The example game keeps its players. Start a new game with yours.")
        if self.stored.current_draft:
            raise Refusal("A round is in progress. Finish it, or undo its bid, before the seats change.")
        if not self.begun:
            return [*found, kinds.Reseat(ticket, self.names, self.seating.pairs, self.dealer)]
        places = [NewSeat(names[place], seats.get(place), self.totals[place].data or 0) for place in self.taken]
        return [*found, kinds.Continue(ticket, places, self.dealer)]
