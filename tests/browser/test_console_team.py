"""A job's tree, conversations, and an agent's versions."""

from playwright.sync_api import expect

from stellwerk.base import frontmatter
from tests.support.team import CORRECTED, cast, hire, launch


def test_a_job_shows_who_did_what_and_leads_to_a_conversation(home, model, console):
    hire(home, "reviewer: critic")
    home.append_settings("[limits]\nmax_parallel_runs = 1")
    model.otherwise = cast(**launch("FAIL <script>It says June.</script>"))
    page = console.open("team")
    expect(page.locator(".empty")).to_contain_text("No jobs yet")
    home.task("launch", "title: The hinge\nagent: lead", "Launch the hinge.")
    page.get_by_role("link", name="The hinge").click()
    expect(page.locator("#answer")).to_contain_text(CORRECTED)
    expect(page.locator("#tree li", has_text="analyst")).to_contain_text("1 question")
    expect(page.locator("#tree li", has_text="writer")).to_contain_text("1 correction")
    console.decide(page.get_by_role("button", name="Approve"))
    expect(page.locator("#tree")).to_contain_text("It is sent.")

    page.get_by_role("link", name="Messages").click()
    page.get_by_label("Between anyone").select_option("lead")
    page.get_by_label("And anyone").select_option("analyst")
    expect(page.locator("#messages .badge")).to_have_text(["Request", "Question", "Reply", "Answer"])
    console.open("team/messages").get_by_label("Search messages").fill("june")
    expect(page.locator("#messages article").first).to_contain_text("<script>It says June.</script>")


def test_an_agent_gets_a_reviewer_and_is_rolled_back(home, console):
    file = home.root / "agents/assistant/AGENT.md"
    home.agent("critic")
    page = console.open("agents/assistant")
    page.locator("[name=identity]").fill("You are bold.")
    page.get_by_label("reviewed by").select_option("critic")
    page.get_by_label("Dollars a job").fill("0.5")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#toasts")).to_contain_text("Saved")
    page.get_by_role("link", name="Versions").click()
    expect(page.locator("#version-2 del")).to_have_text("You are assistant.")
    page.get_by_role("button", name="Roll back to this").click()
    page.locator("#confirm [value=yes]").click()
    expect(page.locator("#version-3")).to_contain_text("Rolled back to version 1")
    saved = frontmatter.parse(file.read_text(), file.name)
    assert saved.body.strip() == "You are assistant."
    assert (saved.data["reviewer"], saved.data["budget"]) == ("critic", {"chain_usd": "0.5"})
