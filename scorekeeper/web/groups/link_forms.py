"""The forms that replace a link, and the one that takes a pasted link."""

import re

from wtforms import Field, StringField, ValidationError

from ..common.base_forms import Form
from ..common.fields import CodeField
from ..common.i18n import _, _l
from ..guards import access
from ..guards.key_format import KEY, KINDS
from ..guards.successors import fingerprint


class ReplaceForm(Form):
    was = CodeField()

    def __init__(self, key: str, *joined: str) -> None:
        """Take the key to replace, and the keys of any groups that were joined to that key's group."""
        super().__init__(was=fingerprint(key))
        self.key, self._live = key, [fingerprint(each) for each in (key, *joined)]

    def is_due(self) -> bool:
        """Return False if the form names a key that no longer works, as a repeated post does."""
        return self.was.data is None or self.was.data in self._live


class LinkForm(Form):
    link = StringField(_l("Paste an invite or owner link"))

    def validate_link(self, field: Field) -> None:
        # Only the path is used, so a link to the server's former address works too.
        found = re.search(rf"/({KINDS})/({KEY})(\?game=[0-9a-f]+)?", field.data or "")
        if not found:
            raise ValidationError(_("This is not an invite or owner link. Those have /join/ or /owner/ in them."))
        if not access.is_live(found[1], found[2]):
            raise ValidationError(_("This link no longer works. Ask for a new one."))
        self.path = found[0]
