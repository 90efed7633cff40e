"""A group's export says that it is working until its file comes."""

from playwright.sync_api import expect


def test_a_long_export_shows_that_it_is_working(screen):
    page, held = screen.page, []
    page.goto("/import")
    page.click("summary:has-text('Paste rows')")
    page.fill("textarea", "Date,Ola,Piet\n2026-03-14,1000,640")
    page.click("button:has-text('Preview')")
    page.click(".pinned .primary")
    page.goto("/import")
    page.route("**/export.csv*", lambda route: held.append(route))
    with page.expect_request("**/export.csv*"):
        page.click("[data-long]:text-is('CSV')")
    expect(page.locator(".working")).to_be_visible()
    with page.expect_download() as download:
        held[0].continue_()
    assert "Ola" in download.value.path().read_text("utf-8")
    expect(page.locator(".working")).to_be_hidden()
