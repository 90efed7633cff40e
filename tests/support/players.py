"""The leaderboard, as a test reads it."""

from .phone import words


def leaders(phone, query=""):
    """Each row: the name, the wins, the share of games won, and from the player's page the share of bids made."""
    rows = []
    for row in phone.get(f"/players{query}").soup.select(".leaders a"):
        bids = phone.get(row["href"]).all(".sizes:not(.partners) .share")[:1]
        rows.append(" ".join([*map(words, [*row.select(".name, .by-wins"), *row.select(".share")]), *bids]))
    return rows


def address(phone, name):
    links = phone.get("/players").soup.select(".leaders a, .chips a")
    return next(link["href"] for link in links if link.find(class_="name", string=name))
