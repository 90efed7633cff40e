"""Settings, read from `SCOREKEEPER_*` variables. docs/hosting.md lists them."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

PACKAGE = Path(__file__).resolve().parent
INSTALLED = (PACKAGE / "templates").is_dir()
TEMPLATES = (PACKAGE if INSTALLED else PACKAGE.parent) / "templates"
MEGABYTE = 1024 * 1024
HOST, PORT, HTTPS_PORT = "0.0.0.0", 8000, 8443


class SetupError(Exception):
    """The program cannot go on, and its message says why in one line."""


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    backup_dir: Path
    backups_kept: int
    database_url: str | None
    secret_key: str | None
    public_url: str | None
    trusted_proxy: str | None
    https_port: int
    rate_limits: bool
    max_import_mb: int
    start_afresh: bool

    @classmethod
    def read(cls, overrides: Mapping[str, object] | None = None) -> "Settings":
        def text(name: str) -> str | None:
            value = (overrides or {}).get(name)
            return (os.environ.get(f"SCOREKEEPER_{name}", "") if value is None else str(value)) or None

        def number(name: str, default: int, most: int = 99_999) -> int:
            value = text(name) or str(default)
            if not value.isdecimal() or not 0 < int(value) <= most:
                raise SetupError(f"SCOREKEEPER_{name} must be a whole number from 1 to {most}, not {value!r}.")
            return int(value)

        data_dir = Path(text("DATA_DIR") or _default_data_dir()).expanduser().resolve()
        return cls(
            data_dir=data_dir,
            backup_dir=Path(text("BACKUP_DIR") or data_dir / "backups").expanduser().resolve(),
            backups_kept=number("BACKUPS_KEPT", 30),
            database_url=text("DATABASE_URL"),
            secret_key=text("SECRET_KEY"),
            public_url=_public_url(text("PUBLIC_URL")),
            trusted_proxy=text("TRUSTED_PROXY"),
            https_port=number("HTTPS_PORT", HTTPS_PORT, 65_535),
            rate_limits=(text("RATE_LIMITS") or "on").lower() not in ("off", "false", "0"),
            max_import_mb=number("MAX_IMPORT_MB", 64),
            start_afresh=(text("START_AFRESH") or "off").lower() in ("on", "true", "1"),
        )


def command_line(settings: Settings, *arguments: object) -> str:
    """A command to paste into another terminal, which may have neither this one's PATH nor its settings."""
    script = shutil.which("scorekeeper", path=Path(sys.executable).parent)
    words = [*([script] if script else [sys.executable, "-m", "scorekeeper"]), *map(str, arguments)]
    if settings.data_dir != _default_data_dir():
        words += ["--data-dir", str(settings.data_dir)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _default_data_dir() -> Path:
    # Flask's own instance folder would lie inside the virtual environment, and be deleted with it.
    return platformdirs.user_data_path("scorekeeper", appauthor=False) if INSTALLED else PACKAGE.parent / "instance"


def _public_url(url: str | None) -> str | None:
    if url is None:
        return None
    with suppress(ValueError):
        parts = urlsplit(url.rstrip("/"))
        if parts.scheme in ("http", "https") and parts.netloc and not (parts.path or parts.query):
            return f"{parts.scheme}://{parts.netloc}"
    raise SetupError(f"SCOREKEEPER_PUBLIC_URL must look like https://scores.example.org, not {url!r}.")
