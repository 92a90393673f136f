"""A whole job, with its process killed at random moments until it has ended."""

import random
from collections import Counter

import pytest

from tests.support.crashing import Killer
from tests.support.team import ANSWER, cast, hire, launch, told


@pytest.mark.parametrize("seed", range(4))
def test_a_job_ends_and_nothing_happens_twice_wherever_it_is_killed(home, model, seed):
    hire(home, "reviewer: critic")
    model.otherwise = cast(**launch())
    home.task("launch", "agent: lead\ndeliver_to: me@example.com", "Launch the hinge.")
    killer = Killer(random.Random(seed))
    killer.seconds["tick"] = 2.0
    for _ in range(6):
        killer.run(home, "tick")
    home.run("tick")

    job = home.json("job", "show", "launch")
    assert {node["status"] for node in job["nodes"]} <= {"done", "failed", "canceled"}
    assert not home.sql("SELECT * FROM delegations WHERE outcome IS NULL")
    assert job["status"] == "done" or home.json("alerts", "list"), "a person is told"
    assert sum("Wrote leaflet.md." in prompt for prompt in told(model, "lead")) <= 1, "one synthesis"
    assert len(told(model, "mailer")) <= 1
    assert Counter(mail.get_content().strip() for mail in home.outbox())[ANSWER] <= 1
    home.run("audit", "verify")
