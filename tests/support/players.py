"""The leaderboard, as a test reads it."""

from .phone import words


def leaders(phone, query=""):
    """Each row: the name, the wins, the share of games won, and the share of bids made."""
    rows = phone.get(f"/players{query or '?'}&by=wins").soup.select(".leaders li")
    return [" ".join(map(words, [*row.select(".name, .by-wins"), *row.select(".share")])) for row in rows]


def address(phone, name):
    return phone.get("/players").soup.find(class_="name", string=name).find_parent("a")["href"]
