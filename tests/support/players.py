"""The leaderboard, as a test reads it."""

from .phone import words


def leaders(phone, query=""):
    """Each row: the name, the wins of so many games, and from the player's page the share of bids made."""
    rows = []
    for row in phone.get(f"/players{query}").soup.select(".leaders tr:has(a)"):
        bids = phone.get(row.a["href"]).all(".sizes:not(.partners) .share")[:1]
        name, wins, games = map(words, row.select("th, .wins, .wins + td"))
        rows.append(" ".join([name, wins, "of", games, *bids]))
    return rows


def address(phone, name):
    links = phone.get("/players").soup.select(".leaders a, .chips a")
    return next(link["href"] for link in links if link.find(class_="name", string=name))
