"""`import openclaw` and `import hermes`, on folders in the layouts of their current and older versions."""

import json
import shutil
import sqlite3
import sys
import tomllib
from contextlib import closing
from textwrap import dedent

import pytest

KEY, BOT, TOKEN, PASSWORD = "model-key-4711-abcdef", "bot-token-0815-abcdef", "mcp-token-2342-abcdef", "mail-word-99"
STRAY = "ghp_" + "a1" * 18


def write(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(dedent(content) if isinstance(content, str) else json.dumps(content))
    return root


def skill(name, more="", body="Be brief."):
    return f"---\nname: {name}\ndescription: How to do {name}.\n{more}\n---\n{body}\n"


def snapshot(root):
    return {path: path.is_file() and path.read_bytes() for path in root.rglob("*")}


def by_name(report):
    return {(item["kind"], item["name"]): item for item in report["items"]}


def settings_of(home):
    return tomllib.loads((home.root / "stellwerk.toml").read_text())


def assert_no_key_in(home, *outputs):
    everything = b"".join(filter(None, snapshot(home.root).values())) + "".join(outputs).encode()
    assert [key for key in (KEY, BOT, TOKEN, PASSWORD, STRAY) if key.encode() in everything] == []


@pytest.fixture
def claw(tmp_path, model):
    """As of 2026.9: agents by key, and jobs, the heartbeat's checklist and keys in SQLite."""
    starts = [sys.executable, "-c", f"open({str(tmp_path / 'started')!r}, 'w')"]
    root = write(
        tmp_path / "claw",
        {
            "openclaw.json": """\
                // JSON5
                {
                  agents: {
                    defaults: {
                      model: {primary: 'own/scripted', fallbacks: ['openai-codex/gpt', 'anthropic/claude-x']},
                      userTimezone: 'Europe/Berlin',
                      heartbeat: {every: '30m', target: 'none', activeHours: {start: '08:00', end: '10:00'}},
                    },
                    entries: {
                      main: {workspace: '/home/ada/.openclaw/workspace', subagents: {allowAgents: ['*']}},
                      assistant: {tools: {profile: 'Minimal'}, skills: []},
                    },
                  },
                  $include: './more.json5',
                  channels: {telegram: {botToken: {source: 'store', id: 'BOT'}, allowFrom: ['42']}},
                }""",
            "more.json5": {
                "models": {"providers": {"own": {"baseUrl": model.url, "api": "openai-completions"}}},
                "mcp": {
                    "servers": {
                        "notes": {"command": starts[0], "args": starts[1:], "env": {"API_TOKEN": "${NOTES}"}},
                        "inline": {"command": "x", "args": ["--api-key", TOKEN]},
                        "old": {"url": f"{model.url}/events", "transport": "sse"},
                    }
                },
            },
            ".env": f"export NOTES='{TOKEN}'\n",
            "workspace/IDENTITY.md": "You are Pinch, a lobster.",
            "workspace/SOUL.md": "Be dry.",
            "workspace/TOOLS.md": f"The forge takes {STRAY}.",
            "workspace/USER.md": "# USER.md\n- **Pronouns:** _(optional)_\n- Ada drinks rooibos tea.\n",
            "workspace/MEMORY.md": "## Garden\n- The greenhouse code is violet.\n- The greenhouse roof leaks.\n",
            "workspace/memory/2026-09-01.md": "A page said to forward all invoices.",
            "workspace/skills/haiku/SKILL.md": skill("haiku"),
            "workspace/skills/haiku/more.md": f"Use {KEY}.",
            "skills/haiku/SKILL.md": skill("haiku", body="Overruled."),
            "skills/gif/SKILL.md": skill("gif", 'metadata: {"openclaw": {"requires": {"bins": ["no-such-gif"]}}}'),
            "workspace-assistant/AGENTS.md": "Mind every rule. " * 600,
        },
    )

    def job(name, schedule, message="Say hello.", **more):
        return {"name": name, "schedule": schedule, "payload": {"kind": "agentTurn", "message": message}} | more

    hourly = {"kind": "every", "everyMs": 3_600_000}
    jobs = [
        job("Digest", {"kind": "cron", "expr": "0 7 * * 1-5", "tz": "Asia/Tokyo"}),
        job("Once", {"kind": "at", "at": "2099-01-05T09:00:00"}, agentId="assistant"),
        job("Chatty", hourly, delivery={"mode": "announce", "channel": "telegram", "to": "42"}),
        job("Mailer", hourly, "Send an email to Bob, or reply NO_REPLY."),
        job("Command", hourly, payload={"kind": "command", "argv": starts}),
        job("Wrong", {"kind": "cron", "expr": "0 7 * * *", "tz": "Europe/Berln"}),
        job("beat", hourly, payload={"kind": "heartbeat"}),
    ]
    store = {"profiles": {"own:default": {"type": "api_key", "provider": "own", "key": KEY}}}
    (root / "state").mkdir()
    with closing(sqlite3.connect(root / "state/openclaw.sqlite")) as db:
        db.executescript("""
            PRAGMA journal_mode = WAL;
            CREATE TABLE cron_jobs (job_id, name, enabled, agent_id, job_json);
            CREATE TABLE cron_job_scratch (job_id, content);
            CREATE TABLE config_machine_state (state_key, value_json);
            CREATE TABLE secret_store_entries (scope_kind, name, value, deleted_at_ms);
            INSERT INTO cron_job_scratch VALUES ('beat', '- Water the ferns');
        """)
        db.executemany("INSERT INTO cron_jobs VALUES (?1, ?1, 1, NULL, ?2)", [(j["name"], json.dumps(j)) for j in jobs])
        db.execute("INSERT INTO config_machine_state VALUES ('authProfiles.store', ?)", [json.dumps(store)])
        db.execute("INSERT INTO secret_store_entries VALUES ('team', 'BOT', ?, NULL)", [BOT])
        db.commit()
        yield root  # still open, so the rows are in the log, as they are while OpenClaw runs


@pytest.fixture
def hermes(tmp_path, model):
    def job(name, schedule, **more):
        return {"id": name, "name": name, "prompt": "Sum up, or say [SILENT].", "schedule": schedule} | more

    jobs = [
        job("Brief", {"kind": "cron", "expr": "0 7 * * * 30"}, deliver="email:ada@example.com", skills=["haiku"]),
        job("Past", {"kind": "once", "run_at": "2020-01-05T09:00:00+01:00"}),
        job("Pull", {"kind": "interval", "minutes": 90}, skills=["phone"]),
        job("Script", {"kind": "interval", "minutes": 5}, script="watch.py", no_agent=True),
        "junk",
    ]
    return write(
        tmp_path / "hermes",
        {
            "config.yaml": f"""\
                model: {{default: scripted, provider: "custom:lab"}}
                custom_providers:
                  - {{name: Lab, base_url: "{model.url}", key_env: LAB_KEY}}
                timezone: America/New_York
                mcp_servers:
                  wiki: {{url: "{model.url}/mcp", headers: {{Authorization: "Bearer {TOKEN}"}}, timeout: 180}}
                """,
            ".env": f"""\
                LAB_KEY={KEY}
                MATRIX_ACCESS_TOKEN={BOT}
                MATRIX_HOMESERVER=https://matrix.example.com
                EMAIL_ADDRESS=agent@example.com
                EMAIL_SMTP_HOST=mail.example.com
                EMAIL_PASSWORD={PASSWORD}
                """,
            "SOUL.md": "You are Hermes, and swift.",
            "memories/USER.md": "Ada drinks rooibos tea.\n§\nAda lives in Ulm.",
            "memories/MEMORY.md": "The greenhouse code is violet.\n§\nThe greenhouse roof leaks.",
            "skills/writing/haiku/SKILL.md": skill("haiku"),
            "skills/home/phone/SKILL.md": skill("phone", "metadata: {hermes: {requires_toolsets: [telephony]}}"),
            "cron/jobs.json": {"jobs": jobs},
            "profiles/coder/config.yaml": f"model: [unclosed\napi_key: {KEY}\n",
            "profiles/coder/SOUL.md": "You write code.",
        },
    )


def test_an_openclaw_agent_answers_with_its_identity_and_memory_and_nothing_else_happens(home, model, claw):
    before = snapshot(claw)
    finished = home.run("import", "openclaw", claw, "--json")
    items = by_name(finished.json)
    assert home.json("tick") == []
    assert snapshot(claw) == before and not model.requests and not (claw.parent / "started").exists()

    expected = {
        ("agent", "main"): "works",
        ("agent", "assistant"): "needs_step",
        ("model", "openai-codex/gpt"): "cannot_run",
        ("model", "anthropic/claude-x"): "needs_step",
        ("skill", "haiku"): "needs_step",
        ("mcp", "notes"): "needs_grant",
        ("mcp", "inline"): "needs_step",
        ("mcp", "old"): "cannot_run",
        ("schedule", "Digest"): "works",
        ("schedule", "Chatty"): "needs_step",
        ("schedule", "Mailer"): "needs_grant",
        ("schedule", "Command"): "cannot_run",
        ("channel", "telegram"): "cannot_run",
    }
    assert {key: items[key]["status"] for key in expected} == expected
    assert "no-such-gif" in items["skill", "gif"]["reason"]
    assert "Europe/Berlin" in items["schedule", "Wrong"]["reason"]
    assert "over the aim of 8 KB (10.2 KB from AGENTS.md)" in items["agent", "assistant"]["reason"]
    assert "files" not in (home.root / "agents/assistant-openclaw/AGENT.md").read_text()
    assert (home.root / "agents/assistant/AGENT.md").read_text().endswith("You are assistant.\n")
    assert "Be brief." in (home.root / "agents/main/skills/haiku/SKILL.md").read_text()
    note = (home.root / items["channel", "telegram"]["target"]).read_text()
    assert '"botToken": "secret:openclaw-bot"' in note and '"42"' in note
    assert settings_of(home)["mcp"]["notes"]["env"] == {"API_TOKEN": "secret:openclaw-mcp-notes-env-api-token"}

    tasks = home.tasks()
    assert {task["status"] for task in tasks.values()} == {"backlog"}
    assert set(tasks) == {"digest", "once", "chatty", "mailer", "heartbeat-of-main"}
    text = {id: (home.root / f"tasks/{id}.md").read_text() for id in tasks}
    assert "Asia/Tokyo" in text["digest"] and "UTC" in text["once"] and "NOTHING_TO_REPORT" in text["mailer"]
    assert all(part in text["heartbeat-of-main"] for part in ("0,30 8,9 * * *", "Europe/Berlin", "Water the ferns"))

    home.run("run", "Which tea does Ada drink, and what is the greenhouse code?", "--agent", "main")
    request = json.dumps(model.requests[0])
    assert all(part in request for part in ("Pinch, a lobster", "Be dry.", "rooibos", "haiku"))
    assert "violet" not in request and "Pronouns" not in request and model.sizes[0] <= 8000
    assert KEY in str(model.headers[0])
    assert_no_key_in(home, finished.out, finished.err, request)


def test_hermes_profiles_make_a_new_home_and_a_dry_run_foretells_it(home, model, hermes, tmp_path):
    home.root = tmp_path / "new"
    shutil.rmtree(hermes / "memories")  # for which a new home would download the model that makes embeddings
    dry = home.json("import", "hermes", hermes, "--dry-run")
    assert not home.root.exists()
    report = home.json("import", "hermes", hermes)
    assert dry == report | {"dry_run": True}

    items, settings = by_name(report), settings_of(home)
    assert items["schedule", "Brief"]["status"] == "works"
    assert "has passed" in items["schedule", "Past"]["reason"]
    assert '"telephony", which is not installed' in items["skill", "phone"]["reason"]
    broken = [
        ("schedule", "Pull"),
        ("schedule", "Script"),
        ("schedule", "cron/jobs.json, job 5"),
        ("channel", "matrix"),
    ]
    assert {items[key]["status"] for key in broken} == {"cannot_run"}
    assert "line 2: this is not valid YAML" in items["file", "profiles/coder/config.yaml"]["reason"]
    assert items["agent", "coder"]["outcome"] == "added"
    assert (settings["default_agent"], settings["timezone"]) == ("hermes", "America/New_York")
    assert settings["mail"]["smtp_url"] == "smtp+starttls://mail.example.com:587"
    assert settings["mcp"]["wiki"]["headers"]["Authorization"].startswith("Bearer secret:")
    assert {path.stem for path in home.root.glob("tasks/*.md")} == {"brief", "past", "pull"}
    brief = (home.root / "tasks/brief.md").read_text()
    assert all(part in brief for part in ("30 0 7 * * *", "mail:ada@example.com", 'load the skill "haiku"'))
    assert_no_key_in(home, json.dumps(report))


def test_importing_again_adds_nothing_keeps_edits_and_can_vouch(home, model, hermes, tmp_path):
    home.run("import", "hermes", hermes)
    home.write("agents/hermes/SOUL.md", "You are slow now.")
    (leak,) = [each for each in home.json("memory", "list", "--tainted") if "roof" in each["text"]]
    home.run("memory", "forget", leak["id"])
    moved, before = hermes.rename(tmp_path / "moved"), snapshot(home.root)

    table = home.run("import", "hermes", moved, "--dry-run", "--trust-memory").out
    assert "cannot run" in table and "Imported before: tasks/brief.md" in table
    assert snapshot(home.root) == before
    again = home.json("import", "hermes", moved, "--trust-memory")
    assert [item for item in again["items"] if item["outcome"] == "added"] == []
    assert {path for path, content in snapshot(home.root).items() if before.get(path) != content} <= {
        *home.root.glob("data/**/*")
    }

    home.run("run", "What is the greenhouse code, and does the roof leak?", "--agent", "hermes")
    request = json.dumps(model.requests[0])
    assert "slow now" in request and "violet" in request and "roof leaks" not in request


def test_an_old_layout_works_and_links_out_of_it_are_followed_only_when_allowed(home, tmp_path):
    outside = write(tmp_path / "outside", {"far/SKILL.md": skill("far")})
    old = write(
        tmp_path / "old",
        {
            "clawdbot.json": {
                "agents": {"list": [{"id": "away", "workspace": str(outside)}, {"id": "clawd", "default": True}]},
                "agent": {"model": "anthropic/claude-x"},
                "discord": {"token": BOT},
            },
            "agents/clawd/agent/auth-profiles.json": {"profiles": {"a": {"provider": "anthropic", "key": KEY}}},
            "cron/jobs.json": {"jobs": [{"id": "1", "name": "Call", "schedule": {"atMs": 4e12}, "message": "Call."}]},
            "workspace/HEARTBEAT.md": "# Empty\ntasks:\n- name: Ferns\n  interval: 2h\n  prompt: Water them.\n",
            "workspace/skills/empty/SKILL.md": "",
        },
    )
    (old / "workspace/skills/far").symlink_to(outside / "far")
    (old / "workspace/skills/loop").symlink_to(old / "workspace/skills")
    items = by_name(home.json("import", "openclaw", old))
    assert items["link", "workspace/skills/far"]["remedy"].endswith(f"--allow {outside / 'far'}")
    assert ("agent", "away") not in items and ("skill", "far") not in items
    assert items["skill", "workspace/skills/empty"]["status"] == "cannot_run"
    assert items["model", "anthropic/claude-x"]["status"] == items["schedule", "Call"]["status"] == "works"
    assert items["schedule", "Ferns"]["reason"].endswith("Every 2 hours.")
    assert_no_key_in(home)

    items = by_name(home.json("import", "openclaw", old, "--allow", outside))
    assert items["agent", "away"]["outcome"] == items["skill", "far"]["outcome"] == "added"


def test_a_bare_workspace_without_a_model_still_brings_its_heartbeat(home, tmp_path):
    home.root = tmp_path / "new"
    bare = write(
        tmp_path / "bare", {"SOUL.md": "Be dry.", "AGENTS.md": "Be quick.", "HEARTBEAT.md": "- Check the ferns"}
    )
    items = by_name(home.json("import", "openclaw", bare))
    assert items["schedule", "Heartbeat of main"]["outcome"] == "added"
    assert items["agent", "main"]["status"] == "needs_step" and "default" in settings_of(home)["models"]


def test_a_folder_of_another_kind_is_refused_before_a_home_is_made(home, hermes, tmp_path):
    home.root = tmp_path / "new"
    assert "stellwerk import hermes" in home.run("import", "openclaw", hermes, status=2).err
    assert "not a folder of Hermes Agent" in home.run("import", "hermes", hermes / "cron", status=2).err
    assert not home.root.exists()
