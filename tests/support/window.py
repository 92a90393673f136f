"""A scripted model with a real limit: it counts tokens, and refuses a request that does not fit."""

import json

from tests.support.scripted import Raw, Reply, call

TOO_LONG = Raw(400, json.dumps({"error": {"message": "Too long.", "code": "context_length_exceeded"}}))


def kind(request):
    last = [message["content"] for message in request["messages"] if message["role"] == "user"][-1]
    return "summary" if last.startswith("Summarise the") else "flush" if "about to be summarised" in last else "work"


def tokens(request, bytes_per_token=4):
    return int(len(json.dumps([request["messages"], request.get("tools")])) / bytes_per_token)


class Window:
    """Answers with `work`, `flush` and `summary`, each text, a reply or a function of the request."""

    def __init__(self, size, bytes_per_token=4):
        self.size, self.bytes_per_token, self.refused, self.kinds = size, bytes_per_token, 0, []
        self.work, self.flush, self.summary = "Noted.", "Done.", "THE GIST"

    def __call__(self, request):
        counted = tokens(request, self.bytes_per_token)
        if counted + (request.get("max_completion_tokens") or request["max_tokens"]) > self.size:
            self.refused += 1
            return TOO_LONG
        self.kinds.append(kind(request))
        reply = getattr(self, self.kinds[-1])
        reply = reply(request) if callable(reply) else reply
        reply = Reply(reply) if isinstance(reply, str) else reply
        return Reply(reply.text, reply.calls, (counted, 10, 0)) if isinstance(reply, Reply) else reply


def once(tool, **arguments):
    """Makes one call, and then ends its turn."""
    return lambda request: "Done." if request["messages"][-1]["role"] == "tool" else call(tool, **arguments)


def talk(home, turns, words=60):
    lines = (f"Turn {number} is about parcel{number}. {'Some more words here. ' * (words // 4)}" for number in turns)
    return home.start("chat", "assistant", stdin="\n".join(lines)).wait(900)
