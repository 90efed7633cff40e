"""Other people's files: spreadsheets and BG Stats, read as results. See docs/import.md."""

from scorekeeper import gamefile

from . import source
from .cells import file_kinds
from .cells.file_kinds import FileKind
from .previews import preview
from .reading import QUESTIONS, Answers, Question, Reading

__all__ = ["QUESTIONS", "Answers", "Question", "Reading", "is_game_file", "read"]


def is_game_file(data: bytes) -> bool:
    """Raises `Refusal` for a file that cannot be imported at all."""
    return file_kinds.kind_of(data) is FileKind.GAME_FILE


def read(data: bytes, answers: Answers) -> Reading:
    """Raises `Question` where the file could mean two things, and `Refusal` where it means nothing."""
    if is_game_file(data):
        return Reading(gamefile.loads(data))
    shown = preview(source.parse(data), answers)
    if obstacle := next(iter(shown.questions), shown.problem):
        raise obstacle
    return Reading([game.record for game in shown.games], shown.skipped)
