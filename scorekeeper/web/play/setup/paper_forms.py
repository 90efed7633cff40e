"""The rounds that a game had on paper, which the forms for a new game, its start and its rules all ask for."""

from collections.abc import Sequence

from wtforms import ValidationError

from scorekeeper.scoring import Rules, Start
from scorekeeper.scoring.game import check_rounds_before

from ...common.base_forms import Form
from ...common.fields import WholeField, at_field
from ...common.i18n import _, _l


class PaperRoundsField(Form):
    rounds_before = WholeField(_l("Rounds played on paper"))

    def check_rounds_before(self, rules: Rules, start: Sequence[Start], known: int = 0) -> None:
        """Validate the number of rounds, and require it if a rule needs it. `known` is the number that the game has."""
        rounds = self.rounds_before.data
        if rounds is None:
            if rules.count_rounds and not known and not self.rounds_before.errors and set(start) - {Start()}:
                raise ValidationError(_("Golden rounds and the round limit depend on this. Enter it, even if it is 0."))
            return
        with at_field():
            check_rounds_before(rounds)
        if rounds != known and 0 < rules.round_limit <= rounds:
            raise ValidationError(
                _("The game ends after round %(limit)s, so this must be less.", limit=rules.round_limit)
            )
