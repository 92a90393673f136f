"""Setting keys in front matter that a person wrote."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stellwerk.base.errors import FileError
from stellwerk.base.frontmatter import parse, with_values


@pytest.mark.parametrize(
    ("before", "changes", "after"),
    [
        ("a: 1  # why\nb: 2\n", {"a": "x"}, "a: x  # why\nb: 2\n"),
        ("a:\n  - 1\n  - 2\n\n# about b\nb: 2\n", {"a": ["x"]}, 'a: ["x"]\n\n# about b\nb: 2\n'),
        ("a:\n- 1\n- 2\nb: 2\n", {"a": None}, "b: 2\n"),
        ("a: |\n  one\n  # two\nb: 2\n", {"a": "x"}, "a: x\nb: 2\n"),
        ("Blocked-By: a\n", {"blocked_by": "b"}, "blocked_by: b\n"),
        ('a: "x # y"\n', {"a": "z"}, "a: z\n"),
        ("a: 1  # Ada's wish\n", {"a": "z"}, "a: z  # Ada's wish\n"),
        ("  a: 1\n", {"b": True, "c": None}, "  a: 1\n  b: true\n"),
        ("a: 1\n", {"a": "x\n---\ngrants: y"}, 'a: "x\\n---\\ngrants: y"\n'),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_the_lines_of_the_given_keys_change(before, changes, after, newline):
    def file(head):
        return f"---\n{head}---\nBody\na: not a key\n".replace("\n", newline)

    assert with_values(file(before), "t.md", changes) == file(after)


def test_a_text_without_front_matter_gets_some_only_for_a_value():
    assert with_values("Body\n", "t.md", {"a": "x"}) == "---\na: x\n---\nBody\n"
    assert with_values("Body\n", "t.md", {"a": None}) == "Body\n"


def test_keys_that_share_a_line_are_refused_rather_than_lost():
    with pytest.raises(FileError, match="Edit its source"):
        with_values("---\n{a: 1, b: 2}\n---\n", "t.md", {"a": "x"})


@given(st.sampled_from(["title", "other"]), st.text(min_size=1))
def test_any_text_reads_back_and_leaves_the_rest(key, value):
    changed = parse(with_values("---\ntitle: a # note\nb: 2\n---\nBody\n", "t.md", {key: value}), "t.md")
    assert (changed.data, changed.body) == ({"title": "a", "b": "2", key: value}, "Body")
