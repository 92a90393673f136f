"""Report a problem: from any page, by a preview, to the tracker."""

from contextlib import closing

from playwright.sync_api import expect

from tests.support.github import GitHub

NAME = "acme/bugs"


def test_a_problem_is_previewed_and_filed_once(home, console, tmp_path):
    home.task("typo", "wehn: later")
    with closing(GitHub(tmp_path / "forge")) as forge:
        forge.bare(NAME).mkdir(parents=True)
        home.append_settings(f'{forge.settings}issues = "{NAME}"')
        console.refusals = {404}
        page = console.open("runs/r-none")
        expect(page.locator("main").get_by_role("link", name="Report a problem")).to_be_visible()
        if console.screen == "phone":
            page.get_by_role("button", name="More").click()
            page.get_by_role("option", name="Report a problem").click()
        else:
            console.open("alerts").get_by_role("link", name="Report", exact=True).click()
        page.get_by_label("What is wrong?").fill("<b>It</b> hangs")
        page.get_by_label("What did you do").fill("Ask ines@hartmann.example.\n<img src=x>")
        page.get_by_role("button", name="Preview").click()
        expect(page.locator("#subject")).to_have_text("<b>It</b> hangs")
        shown = page.locator("#text").text_content()
        assert "Ask [address].\n<img src=x>" in shown and forge.site.asked == [] and console.flaws() == []
        assert ("The alert in question" in shown) == (console.screen == "desktop")

        page.get_by_role("button", name="File this report").dblclick()
        expect(page.get_by_role("link", name="Open the issue")).to_have_attribute(
            "href", f"{forge.url}/{NAME}/issues/1"
        )
        assert [each["body"] for each in forge.issues.values()] == [shown]
        page.get_by_role("link", name="Receipt").click()
        expect(page.get_by_label("Receipt")).to_contain_text("report_file")
