"""Everything that a running app holds open."""

import atexit

from sqlalchemy import Engine

from ..settings import Settings, SetupError
from . import folder
from .backups import DailyBackup, dated_backup
from .database import Database, Unavailable
from .migrate import migrate


class Store(Database):
    """A migrated database that backs itself up, in a folder marked as in use."""

    def __init__(self, engine: Engine, settings: Settings) -> None:
        super().__init__(engine)
        self._hold = folder.hold(settings.data_dir)
        self._daily = DailyBackup(self, settings)
        try:
            if self.path:
                folder.create_private(self.path)
            migrate(self, lambda: self.path and dated_backup(self, settings, "before-upgrade"))
        except (SetupError, Unavailable, OSError) as error:
            self.close()
            raise error if isinstance(error, SetupError) else SetupError(f"Cannot open the database: {error}") from None
        if self.path:
            self.after_write = self._daily.changed
        atexit.register(self.close)  # Another WSGI server never calls it.

    def close(self) -> None:
        atexit.unregister(self.close)
        self._daily.flush()
        self.engine.dispose()
        self._hold.close()
