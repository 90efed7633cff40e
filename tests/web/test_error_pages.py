from ..support.games import conceded
from ..support.phone import Phone


def test_a_post_needs_its_csrf_token_and_only_our_own_is_offered_again(app, phone):
    url = phone.new_game()
    fields = phone.tokens(url) | conceded(0)
    phone.client.delete_cookie("scorekeeper_session")
    page = phone.post(f"{url}/rounds", fields)
    assert (page.status, phone.get(url).totals) == (400, [0, 0, 0])
    assert phone.follow(phone.post(f"{url}/rounds", page.fields("form"))).totals == [0, 60, 60]
    from_elsewhere = Phone(app).post(f"{url}/rounds", fields)
    assert (from_elsewhere.status, from_elsewhere.all("form")) == (400, [])


def test_error_pages_are_styled_and_lead_somewhere(phone):
    for page, status in [(phone.get("/nowhere"), 404), (phone.get("/example"), 405)]:
        assert (page.status, page.link("main .button")) == (status, "/")
        assert phone.get(page.link("[rel=stylesheet]")).status == 200
