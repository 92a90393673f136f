"""Published skills, and another loader's edge cases. The home links to them, so they are read in place."""

from tests.support.scripted import Reply

BROKEN = {
    "invalid-yaml": "not valid YAML",
    "missing-description": "no description",
    "no-frontmatter": "no front matter",
}
WARNED = {
    "consecutive-hyphens": "single hyphens",
    "invalid-name-chars": "lower-case",
    "long-name": "at most 64",
    "name-mismatch": "differs from the folder",
    "root-skill-preferred": "no name",
    "unknown-field": "author, version",
}
PLAIN = {"child-skill", "disable-model-invocation", "multiline-description", "valid-skill"}


def link(home, folder):
    home.agent("assistant", "toolsets: [skills]")
    (home.root / "skills").symlink_to(folder)
    return {each["path"].rpartition("/")[2]: each for each in home.json("skill", "list")}


def test_published_skills_load_unchanged(home, model, data):
    files = sorted((data / "skills-published").glob("*/SKILL.md"))
    found = link(home, data / "skills-published")
    assert {name: each["warnings"] for name, each in found.items()} == {file.parent.name: [] for file in files} != {}

    model.will(Reply(calls=[("skill_load", {"name": file.parent.name}) for file in files]))
    assert not home.json("run", "go")["tainted"]
    for file, result in zip(files, model.results(), strict=True):
        assert file.read_text().split("\n---\n", 1)[1].strip() in result


def test_each_edge_case_loads_with_its_warning_or_is_listed_with_its_cause(home, model, data):
    found = link(home, data / "skills-edge-cases")
    assert found.keys() == BROKEN.keys() | WARNED.keys() | PLAIN
    for folder, words in (BROKEN | WARNED).items():
        assert words in found[folder]["warnings"][0] and found[folder]["usable"] == (folder in WARNED)
    assert not any(found[folder]["warnings"] for folder in PLAIN) and len(home.json("alerts", "list")) == len(BROKEN)

    home.json("run", "go")
    prompt = model.requests[0]["messages"][0]["content"]
    assert "- multiline-description: This is a multiline description. It spans multiple lines." in prompt
    assert "- different-name: " in prompt and "disable-model-invocation" not in prompt and "invalid-yaml" not in prompt
