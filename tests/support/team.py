"""A scripted team, and one job in which everything happens that can happen between its agents."""

import re

from tests.support.scripted import Reply, call

MAIL = {"to": ["customers@example.com"], "subject": "The new hinge", "body": "It ships in January."}
ANSWER = "The leaflet is in leaflet.md, the price is 12 EUR, and the announcement waits for approval."
CORRECTED = "The leaflet now says January. The price is 12 EUR, and the announcement waits for approval."


def give(**parts):
    """One reply that hands out a part for each title, to the named agent."""
    return Reply(calls=[("task_create", {"title": title, "agent": agent}) for title, agent in parts.items()])


def speaker(request):
    return re.match(r"You are (\w+)", request["messages"][0]["content"])[1]


def prompt(request):
    return [message for message in request["messages"] if message["role"] == "user"][-1]["content"]


def cast(**scripts):
    """For each agent: words of a prompt, and the replies of that turn. A reply depends only on its request."""

    def answer(request):
        messages = request["messages"]
        asked = max(index for index, message in enumerate(messages) if message["role"] == "user")
        turns = scripts.get(speaker(request), {})
        turn = next((turn for words, turn in turns.items() if words in messages[asked]["content"]), ["Done."])
        reply = turn[sum(message["role"] == "assistant" for message in messages[asked:])]
        return reply(request) if callable(reply) else reply

    return answer


def told(model, agent):
    """The prompt of each turn of an agent."""
    firsts = (each for each in model.requests if each["messages"][-1]["role"] == "user")
    return [prompt(request) for request in firsts if speaker(request) == agent]


def hire(home, lead="", others=("writer", "analyst", "mailer")):
    home.agent("lead", f"toolsets: [tasks, team]\ndelegates: [{', '.join(others)}]\n{lead}")
    home.agent("critic", "toolsets: [files, mail]")
    for name in others:
        home.agent(name, f"description: The team's {name}.\ntoolsets: [files, mail, tasks, team]")


def launch(finding="FAIL The leaflet says June, but it ships in January."):
    """The scripts of the job "Launch the hinge"."""
    return {
        "lead": {
            "Launch the hinge": [give(Leaflet="writer", Price="analyst", Announcement="mailer"), "It is shared out."],
            "asks you": [call("task_reply", id="price", text="In euros."), "I have answered."],
            "with a new result": [CORRECTED],
            "has reviewed": [call("task_reply", id="leaflet", text="Say January."), "I have sent it back."],
            "has ended": [ANSWER],
        },
        "writer": {
            "Say January": [call("file_edit", path="leaflet.md", old="June", new="January"), "Mended leaflet.md."],
            "Leaflet": [call("file_write", path="leaflet.md", content="Ships in June."), "Wrote leaflet.md."],
        },
        "analyst": {"In euros": ["12 EUR."], "Price": ["QUESTION: In which currency?"]},
        "mailer": {"Follow-up": ["It is sent."], "Announcement": [call("mail_send", **MAIL), "It waits for approval."]},
        "critic": {
            "Wrote leaflet.md": [
                call("file_read", path="leaflet.md"),
                call("file_write", path="leaflet.md", content="Mine."),
                finding,
            ],
            "Review": ["PASS"],
        },
    }
