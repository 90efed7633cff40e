"""Times, as a game file writes them."""

from datetime import UTC, date, datetime

from scorekeeper.scoring.refusal import Refusal, quoted


def time_text(time: datetime) -> str:
    return time.astimezone(UTC).isoformat().replace("+00:00", "Z")


def is_day(text: str) -> bool:
    try:
        date.fromisoformat(text)
    except ValueError:
        return False
    return True


def time_from(text: str | None) -> datetime | None:
    if text is None:
        return None
    try:
        time = datetime.fromisoformat(text)
        time = time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        time = None
    if time is None or not 1900 <= time.year <= 2999:
        raise Refusal("%(value)s is not a time such as 2026-03-14T19:30:00Z.", value=quoted(text))
    return time
