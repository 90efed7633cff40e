"""A tournament's standings as a spreadsheet, with a row for each player."""

from io import BytesIO

from scorekeeper.storage.tournaments.overview import Overview

from ..common.i18n import _
from ..exports import csv_xlsx
from .wording import series_name


def written(overview: Overview, kind: str) -> BytesIO:
    every, file = range(1, overview.begun + 1), BytesIO()
    figures = _("Sits at"), _("Place"), _("Place points"), _("Total")
    headings = [_("Place"), _("Player"), _("Place points"), _("Total")]
    headings += [f"{series_name(series)}: {figure}" for series in every for figure in figures]
    lines: list[list[float | str]] = []
    for each in overview.standings:
        lines.append([each.rank, each.name, each.points, each.total])
        for series in every:
            lines[-1] += each.by_series.get(series, [""] * len(figures))
    csv_xlsx.write_table(_("Standings"), headings, lines, kind, file)
    return file
