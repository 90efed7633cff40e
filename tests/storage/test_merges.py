from scorekeeper.storage import groups, players

from ..support.games import result
from ..support.players import address


def test_a_merged_player_played_last_when_either_name_did(app, phone):
    years = {2020: ["Anna", "Piet"], 2021: ["Ola", "Sven"], 2022: ["Ania", "Runa"]}
    phone.load(*(result(1000, 5, players=names, started_at=f"{year}-03-14") for year, names in years.items()))
    phone.send(address(phone, "Ania") + "/merge", into=address(phone, "Anna").split("/")[-1])
    with app.app_context():
        assert [each.name for each in players.known(groups.by_id(1))] == ["Anna", "Runa", "Ola", "Sven", "Piet"]
