"""The link that sends a game to the app BG Stats."""

import json
from datetime import UTC, datetime, timedelta
from urllib.parse import quote

from scorekeeper.chronicle.elo import places_in
from scorekeeper.scoring import Sheet
from scorekeeper.scoring.text import name_key


def link(sheet: Sheet, play_id: str, ended: datetime, lasted: timedelta, note: str) -> str:
    """Return the link that offers the play to BG Stats on a phone."""
    game = sheet.game
    places = game.seating.by_seat(places_in(sheet))
    starter = None if game.is_result else (game.first_dealer + 1) % len(game.players)
    players = [
        {"name": name, "sourcePlayerId": name_key(name), "rank": places[seat], "winner": seat in sheet.winners}
        | {"startPlayer": seat == starter}
        | ({} if total is None else {"score": total})
        for seat, (name, total) in enumerate(zip(game.players, sheet.totals, strict=True))
    ]
    play = {
        "sourceName": "scorekeeper",
        "sourcePlayId": play_id,
        "playDate": f"{ended.astimezone(UTC):%Y-%m-%d %H:%M:%S}",
        **({"durationMin": minutes} if (minutes := lasted // timedelta(minutes=1)) else {}),
        "comments": note,
        "game": {"name": "1000", "sourceGameId": "1000", "highestWins": True, "noPoints": False},
        "players": players,
    }
    return "https://app.bgstatsapp.com/createPlay.html?data=" + quote(json.dumps(play, ensure_ascii=False), safe="")
