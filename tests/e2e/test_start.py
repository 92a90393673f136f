"""What an agent does not use costs nothing."""

import re

import pytest

OUTSIDE = "calendars|chat|commands|documents|git|nextcloud|shell|sql|web|x"
LIBRARIES = (
    "PIL|apprise|bs4|docx|feedparser|icalendar|lxml|oauthlib|playwright|psycopg|"
    "rapidocr|sqlglot|trafilatura|typst|yt_dlp"
)


@pytest.mark.sqlite
def test_a_run_loads_nothing_of_the_toolsets_that_its_agent_has_only_on_demand(home, model):
    home.agent(
        "assistant", "toolsets: [files]\non_demand: [web, shell, git, sql, calendar, nextcloud, documents, x, chat]"
    )
    home.env["PYTHONVERBOSE"] = "1"
    told = home.run("run", "Hello.", cold=True).err
    loaded = re.findall(r"(?m)^import '([\w.]+)'", told)
    assert "stellwerk.features.files.tools" in loaded
    assert not [name for name in loaded if re.fullmatch(rf"{LIBRARIES}|stellwerk\.features\.({OUTSIDE})\..+", name)]
    offered = {tool["function"]["name"] for tool in model.requests[0]["tools"]}
    assert {name for name in offered if not name.startswith("file_")} == {"list_toolsets", "load_toolset"}
