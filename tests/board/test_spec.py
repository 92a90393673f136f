"""Task files as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stellwerk.base import frontmatter
from stellwerk.base.errors import FileError
from stellwerk.board.spec import parse


def read(head):
    return parse(f"---\n{head}\n---\nDo it.", "t").model_dump(exclude={"lines"})


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("assignee: @bob  # his", 'assignee: "@bob"'),
        ("assignee: Human", 'assignee: "@human"'),
        ("Status: In Progress", "status: in_progress"),
        ("status:Cancelled", "status: canceled"),
        ("title: Re: [urgent] plan", 'title: "Re: [urgent] plan"'),
        ("title: Close #4711 today # soon", 'title: "Close #4711 today"'),
        ('title: "Party \\ud83c\\udf89"', "title: Party \U0001f389"),
        ("when: {at: 2027-01-05 17.45}", "when: {at: 2027-01-05T17:45}"),
        ("cron: */30 * * * *\ntimezone: UTC", 'when: {cron: "*/30 * * * *", timezone: UTC}'),
        ("when:\nEvery: 2 hours", "when: {every: 2h}"),
        ("at: 2027-01-05 09:00", "when: {at: 2027-01-05T09:00}"),
        ("only_if_changed: *.csv, b.txt", 'only_if_changed: ["*.csv", b.txt]'),
        ("acceptance: Format: a table, as in #12", 'acceptance: ["Format: a table, as in #12"]'),
        ("acceptance:\n  - Names ticket #12", 'acceptance: ["Names ticket #12"]'),
        ("title: 2027", 'title: "2027"'),
        ("when:\n\tcron: */30 * * * *", 'when: {cron: "*/30 * * * *"}'),
        ("when: {cron: 0,30 9 * * 1,3, timezone: UTC}", 'when: {cron: "0,30 9 * * 1,3", timezone: UTC}'),
        ("when: {Cron: */30 * * * *}", 'when: {cron: "*/30 * * * *"}'),
        ("when: every 2 hours", "when: {every: 120m}"),
        ("when: {at: 2027-01-05 09:00}", "when: {at: 2027-01-05T09:00}"),
        ("when:\n  at: 5.1.2027 9:00", "when: {at: 2027-01-05T09:00}"),
        ("when:\n  at: Jan 5, 2027 9am", "when: {at: 2027-01-05T09:00}"),
        ("when:\n  at: 2027/01/05 09:00", "when: {at: 2027-01-05T09:00}"),
        ("catch-up: No\n\nagent:", "catch_up: false"),
    ],
)
def test_a_typed_file_means_the_same_as_a_clean_one(typed, clean):
    assert read(typed) == read(clean)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("---\nwhen:\n  at: 01/05/2027\n---\nx", 'line 3: "01/05/2027" is ambiguous'),
        ("---\nwhen: {at: Monday 9:00}\n---\nx", 'line 2: "Monday 9:00" is not a full date'),
        ("---\nwhen: {every: 30}\n---\nx", 'line 2: "30" is not a duration'),
        ("---\nwhen: {every: 1h, cron: '* * * * *'}\n---\nx", 'line 2: "when" takes exactly one'),
        ("---\nstatus: todo\nStatus: done\n---\nx", 'line 3: "Status" is given twice'),
        ("---\ntitle: a\nwhen: [1\n---\nx", "line 3: this is not valid YAML"),
        ("---\nwhen:\n---\nx", 'line 2: "when" is empty'),
        ("---\ntitle: a\ncron: 61 * * * *\n---\nx", 'line 3: "61 * * * *" is not a cron schedule'),
        ("---\ntitle: half saved", "line 1: the front matter is never closed"),
        ("My notes\n---\nwhen: {every: 1h}\n---\nx", "line 3: this looks like front matter"),
        ("title: X\nstatus: backlog\n---\nx", "line 2: this looks like front matter"),
        ("---\nwhen: {every: 1M}\n---\nx", 'line 2: "1M" is ambiguous'),
    ],
)
def test_a_fault_names_its_line(text, message):
    with pytest.raises(FileError) as raised:
        parse(text, "t")
    assert str(raised.value).startswith(f"tasks/t.md, {message}")


@given(st.text(min_size=1))
def test_any_title_survives_writing_and_a_status_change(title):
    text = frontmatter.with_word(frontmatter.render({"title": title}, "Do it."), "t", "status", "done")
    assert frontmatter.parse(text, "t").data == {"title": title, "status": "done"}
