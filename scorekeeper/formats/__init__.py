"""Other people's files: spreadsheets and BG Stats, read as results. See docs/import.md."""

from dataclasses import replace

from .. import gamefile
from . import bgstats, grids, kinds, layouts, workbook
from .kinds import Kind
from .reading import QUESTIONS, Answers, Question, Reading

__all__ = ["QUESTIONS", "Answers", "Question", "Reading", "is_game_file", "read"]


def is_game_file(data: bytes) -> bool:
    """Raises `Refusal` for a file that cannot be imported at all."""
    return kinds.kind_of(data) is Kind.GAME_FILE


def read(data: bytes, answers: Answers) -> Reading:
    """Raises `Question` where the file could mean two things, and `Refusal` where it means nothing."""
    match kinds.kind_of(data):
        case Kind.GAME_FILE:
            return Reading(gamefile.loads(data))
        case Kind.BG_STATS:
            reading = bgstats.read(data, answers)
        case Kind.WORKBOOK:
            reading = layouts.read(workbook.read(data), answers)
        case Kind.TEXT:
            reading = layouts.read([grids.read(data)], answers)
    gamefile.check_count(len(reading.records))
    return replace(reading, records=layouts.in_order(reading.records))
