"""Naming the four people behind a finished game for two."""

from wtforms import ValidationError

from scorekeeper.scoring.game import FOUR_IN_PAIRS
from scorekeeper.scoring.seating import PAIRS, partners_in
from scorekeeper.storage.models import StoredGame

from ...common.base_forms import RevisionForm
from ...common.fields import SeatList
from ...common.i18n import _
from ..setup.forms import PlayersFields


class PairsForm(PlayersFields, RevisionForm):
    def __init__(self, stored: StoredGame) -> None:
        pairs = [partners_in(name) or ("", "") for name in stored.names[: PAIRS.sides]]
        super().__init__(stored=stored, players=[name for names in zip(*pairs, strict=True) for name in names])

    def validate_players(self, field: SeatList) -> None:
        if len(self.taken) < PAIRS.players:
            raise ValidationError(_(FOUR_IN_PAIRS))
        super().validate_players(field)
