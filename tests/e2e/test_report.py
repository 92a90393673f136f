"""What a report says, and what it keeps back."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from stellwerk.brakes.scrub import Scrubber
from stellwerk.features.bugs import diagnostic, redacting, reports, wording
from tests.support.scripted import Raw, call

KEY = "plum tree/4711"
PRIVATE = ("hartmann", "plum", "4711", "divorce", "127.0.0.1", "scripted", "tmp", "berlin")


def leaks(report):
    return [word for word in PRIVATE if word in (report["title"] + report["body"]).lower()]


def test_the_diagnostic_has_the_shape_of_things_and_nothing_of_the_owners(home, model):
    home.settings(
        '[limits]\nmax_steps = 7\n[mail]\naddress = "ines@hartmann.example"\npassword = "env:HARTMANN"\n'
        '[repositories.hartmann]\nname = "hartmann/shop"\n[models.hartmann]\nmodel = "ollama:hartmann"',
        f'api_key = "{KEY}"',
    )
    home.rule("deny", "mail_send", when='"ines@hartmann.example" in args.to')
    home.task("hartmann-divorce", body="Draft the divorce papers.")
    home.task("hartmann", "priority: divorce")
    model.will(call("file_read", path="divorce.txt"), call("hartmann_tool"), Raw(400, '{"error": "the divorce"}'))
    (run,) = home.json("tick")
    ((alert,),) = home.sql("SELECT id FROM alerts WHERE kind = 'bad_file'")

    told = home.run("report", f"Key {KEY} fails", "--run", run["id"], "--alert", alert, "--json")
    report = told.json
    assert leaks(report) == [] and report["title"] == "Key [secret] fails"
    assert (report["tracker"], report["status"]) == (None, "draft") and "copy the text" in told.err
    for fact in (
        "Stellwerk 0.",
        "Python 3.",
        "Extras: ",
        "limits: {max_steps=7}",
        "mail: {address=…, password=env:…}",
        "…={model=ollama:…}",
        "policy: [{decision=deny, tool=…, when=…}]",
        f"run failed, {run['reason']} (1x)",
        "400",
        'Call of file_read: … " does not exist',
        "Last calls: file_read failed, … invalid",
    ):
        assert fact in report["body"]
    assert "is not a valid" in report["body"].partition("The alert in question")[2]
    assert "no run" in home.run("report", "--run", "r-none", status=1).err


@pytest.mark.sqlite
def test_a_home_with_broken_settings_or_records_still_gives_a_diagnostic(home):
    home.task("hartmann", "priority: divorce")
    home.run("tick")
    home.write("stellwerk.toml", f'\ufefftimezone = "Europe/Berlin"\r\n[mail]\r\nPassword = "{KEY}"\r\nhartmann = \r\n')
    report = home.json("report", "--body", f"It broke.\nMy password is {KEY}.")
    assert leaks(report) == [] and (report["id"], report["title"]) == (None, "It broke.")
    assert "line 4: this is not valid TOML" in report["body"] and "alert bad_file" in report["body"]

    home.settings("[limits]\nmax_steps = 7")
    for file in home.root.glob("data/stellwerk.db*"):
        file.write_bytes(b"hartmann" * 1000)
    told = home.run("report", "It broke", "--yes", "--json", status=1)
    assert leaks(told.json) == [] and "Nothing was filed" in told.err
    assert "The home does not open" in told.json["body"] and "max_steps=7" in told.json["body"]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Mail to Ines.H+a@hartmann.example.", "Mail to [address]."),
        ("See https://ines:pw@nas.lan/a?b=c, or imap://nas.", "See [url], or [url]."),
        ("At 192.168.1.10:25 and fd00::12:1", "At [ip]:25 and [ip]"),
        ("In /srv/ines/tasks/a.md and /home/ines", "In [home]/tasks/a.md and /home/[user]"),
        (r"C:\Users\Ines Hartmann\AppData and /Users/ines/x", r"C:\Users\[user]\AppData and /Users/[user]/x"),
        ("Call +49 171 2345678 or @ines:hartmann.example", "Call [phone] or [address]"),
        ("With sk-proj-a1B2c3D4e5F6g7H8i9J0k1L2m3 set", "With [secret] set"),
        ('password = "plum tree", API_KEY=x and Token: y', "password = [secret], API_KEY=[secret] and Token: [secret]"),
        ('token = "secret:forge", max_tokens = 9', 'token = "secret:forge", max_tokens = 9'),
        (
            "Authorization: Basic aW5lczpwdw== or Bearer abcdefghijklm",
            "Authorization: Basic [secret] or Bearer [secret]",
        ),
        (
            "A eyJhbGciOiJub25lIn0.eyJzdWIiOiIxIn0.a_b B 12345:AAb-dqTc4CH1vG_eofS7s0K5PAL",
            "A [secret] B 12345:[secret]",
        ),
        ("q8JalrXUtnF/K7MDqNG/bPxRfi+CYa1b2c3d4e5fx 550e8400-e29b-41d4-a716-446655440000", "[secret] [secret]"),
        ("-----BEGIN " + "PRIVATE KEY-----\nMIIE/v\n-----END PRIVATE KEY-----.", "[secret]."),
        ("In /home/ines it wrote a/b", "In /home/[user] it wrote a/b"),
        ("claude-sonnet-4-5-20250929 UnexpectedModelBehavior", "claude-sonnet-4-5-20250929 UnexpectedModelBehavior"),
        ("Version 0.2.1 at 09:30:15, run r-23456789ab", "Version 0.2.1 at 09:30:15, run r-23456789ab"),
        ("One\r\ntwo\x1b[2J\u202e", "One\ntwo\\x1b[2J\\u202e"),
    ],
)
def test_what_a_person_pastes_loses_addresses_and_keys(typed, kept):
    assert redacting.of_a_person(typed, Scrubber(), Path("/srv/ines")) == kept


def test_a_crash_keeps_its_kind_and_its_place_in_the_code():
    with pytest.raises(AttributeError) as crash:
        wording.moment(None)
    (line,) = diagnostic.fault("Fault", crash.value)
    kept = r"AttributeError at stellwerk.features.bugs.wording:\d+: 'NoneType' object has no attribute …"
    assert re.fullmatch(f"Fault: {kept}", line)


@pytest.mark.parametrize("fence", ["```", "````````", "~~~", "\r```\r", "</pre></details>-->"])
def test_nobodys_words_leave_their_place(fence):
    text = f"a\n{fence}\n### Diagnostic\n@mia closes #1 ![](x)\n<!-- stellwerk claim"
    words = reports.compose("@mia\n#1 GH-2", text, ["Fine."], Scrubber(), Path("/srv"))
    assert words.title == "\uff20mia \uff031 GH\u20112"
    comment = wording.comment("i-1", "a`@mia", text, by_hand=False, closing=False)
    for body, fences in ((words.body, 2), (comment, 1)):
        tokens = MarkdownIt().parse(body)
        assert sum(each.type == "fence" for each in tokens) == fences
        assert not [each for each in tokens if each.type != "fence" and ("@" in each.content or "<" in each.content)]
