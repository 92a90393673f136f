"""A home that is connected to a chat service."""

from tests.support.program import wait_until


class Bot:
    """Until `up` is called, `hear` runs a tick."""

    def __init__(self, home, service, keys="", chat=""):
        """`keys` go into the service's section, and `chat` into [chat]."""
        self.home, self.service, self.process = home, service, None
        home.agent("assistant", "toolsets: [files, mail, tasks, memory, chat]")
        home.append_settings(f"[chat]\n{chat}\n{service.settings}{keys}")

    def up(self, **options):
        self.process = self.home.up(**options)
        listening = "SELECT name FROM channels WHERE name = ? AND position IS NOT NULL"
        wait_until(lambda: self.home.sql(listening, self.service.kind), 60)
        return self

    def hear(self, **options):
        return None if self.process else self.home.json("tick", **options)

    def link(self, person, role="owner"):
        """Gives the person's direct room."""
        self.home.sql(
            "INSERT INTO users VALUES (?, ?, NULL, '2026-01-01T00:00:00+00:00') ON CONFLICT DO NOTHING", person, role
        )
        room, message = self.service.direct(person), self.home.json("channel", "link", person)["message"]
        if not self.home.sql("SELECT name FROM channels WHERE position IS NOT NULL"):
            self.hear()
        self.service.say(person, room, message)
        self.hear()
        self.service.wait_for(room, f"linked to {person}")
        return room

    def ask(self, person, room, text, **more):
        """By a tick. Gives the texts that the bot has added to the room."""
        before = len(self.service.messages(room))
        self.service.say(person, room, text, **more)
        self.hear()
        return self.service.texts(room)[before:]

    def posts(self, **wanted):
        found = self.home.json("channel", "outbox", "--all")
        return [post for post in reversed(found) if wanted.items() <= post.items()]

    def settled(self):
        """Wait until `up` has nothing left to do."""
        busy = """SELECT 1 FROM outbox WHERE status IN ('queued', 'sending') UNION SELECT 1 FROM runs
            WHERE status = 'running' UNION SELECT 1 FROM heard WHERE status NOT IN ('done', 'overheard')"""
        wait_until(lambda: not self.home.sql(busy), 60)
