"""Search by meaning, with the real default model."""

import json

import pytest

from stellwerk.base.settings import Search

NOTES = [
    "My dog is called Bruno.",
    "The quarterly tax return is due on 10 April.",
    "Ada is allergic to peanuts.",
    "The van needs new tyres before winter.",
]


@pytest.mark.timeout(600)
def test_memories_are_found_and_recalled_by_meaning(home, model):
    home.embeddings = Search().model
    home.settings()
    home.agent("assistant", "toolsets: memory")
    home.run(
        "memory", "import", home.write("in.jsonl", "\n".join(json.dumps({"text": text}) for text in NOTES)), cold=True
    )
    home.run("memory", "add", "Our puppy gets fed at six.", "--key", "feeding")
    home.run("memory", "forget", "feeding")
    # From here on the model is on disk, and the hub is not asked.
    home.env["HF_ENDPOINT"] = model.url
    queries = home.write("q.txt", "pet name\nfood intolerance\nvehicle maintenance")
    found = home.json("memory", "search", "--queries", queries, cold=True)
    assert [hits[0]["text"] for hits in found] == [NOTES[0], NOTES[2], NOTES[3]]
    home.run("run", "What is the name of our pet?", cold=True)
    home.run("run", "Translate good morning into French.", cold=True)
    assert "Bruno" in model.prompts()[0] and "tax" not in model.prompts()[0] and "memory" not in model.prompts()[1]
    assert home.json("alerts", "list") == []
