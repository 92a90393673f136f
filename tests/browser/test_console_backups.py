"""Backups in the console: one machine's is downloaded, and restored over another home."""

import pytest
from playwright.sync_api import expect

from tests.support.home import MAIL

PASSPHRASE = "a long and private passphrase"


@pytest.mark.parametrize("screen", ["desktop"])
def test_a_backup_is_made_downloaded_uploaded_previewed_and_restored(home, console, tmp_path):
    home.file("notes.txt", "as it was")
    home.call("mail_send", **MAIL)
    page, console.refusals = console.open("settings/backups"), {409, 422}
    page.get_by_role("link", name="Change").click()
    page.get_by_label("Every").fill("12h")
    page.get_by_label("Passphrase").fill(PASSPHRASE)
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#schedule")).to_contain_text("sealed under your passphrase")
    assert PASSPHRASE not in (home.root / "stellwerk.toml").read_text()

    page.get_by_role("button", name="Back up now").click()
    expect(page.locator("#backups")).to_contain_text("with secrets")
    page.get_by_role("button", name="Verify").click()
    expect(page.locator("#toasts")).to_contain_text("It is sound")
    assert console.flaws() == []
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    download.value.save_as(kept := tmp_path / "my backup (1).zip")
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator("#backups")).to_contain_text("None yet")

    home.file("notes.txt", "spoilt")
    page.locator("input[type=file]").set_input_files(kept)
    page.get_by_role("link", name="Restore").click()
    page.get_by_label("Passphrase", exact=True).fill("another")
    page.get_by_role("button", name="Check and preview").click()
    expect(page.locator("#restore [data-fault]")).to_contain_text("passphrase")
    page.get_by_label("Passphrase", exact=True).fill(PASSPHRASE)
    page.get_by_role("button", name="Check and preview").click()
    expect(page.locator("#restore")).to_contain_text("Proposals that may have been decided since")
    assert console.flaws() == [] and console.errors == []
    assert (home.workspace / "notes.txt").read_text() == "spoilt"

    page.get_by_role("button", name="Replace this home").click()
    page.wait_for_url("**/dashboard/alerts", timeout=120_000)
    console.errors.clear()  # the server was away
    expect(page.locator("main")).to_contain_text("my backup (1).zip")
    assert (home.workspace / "notes.txt").read_text() == "as it was"
    assert "halted" in home.run("tick").err and console.server.alive
