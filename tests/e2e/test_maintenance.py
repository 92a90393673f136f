"""A home that is held for an update or a restore."""

import signal

import httpx2
import pytest

from stellwerk.base.errors import StellwerkError
from stellwerk.base.home import Home
from stellwerk.store import maintenance
from tests.support.program import wait_until
from tests.support.scripted import Held


def test_up_finishes_its_run_steps_aside_and_comes_back_at_the_same_address(home, model):
    model.will(slow := Held())
    home.task("first")
    up, place = home.up(), Home(home.root)
    slow.wait()
    (before,) = maintenance.servers(place)

    with maintenance.holding(place, "An update") as hold:
        assert "closed for maintenance: An update" in home.run("task", "list", status=1).err
        with pytest.raises(StellwerkError, match="still in use"):
            hold.drain(0)
        with pytest.raises(maintenance.UnderMaintenance), maintenance.holding(place, "A restore"):
            pass
        wait_until(lambda: "Waiting for 1 running" in up.err + up.out)
        home.task("second")
        slow.release()
        hold.drain(60)
        home.env = hold.environment
        assert {id: task["status"] for id, task in home.tasks().items()} == {"first": "done", "second": "todo"}
        assert up.alive and not maintenance.servers(place)

    wait_until(lambda: home.sql("SELECT count(*) FROM runs WHERE status = 'succeeded'") == [(2,)], 90)
    assert maintenance.servers(place) == [before]
    assert httpx2.get(f"{before.url}/healthz", trust_env=False).is_success
    assert up.stop().status == 0


def test_up_that_is_asked_to_stop_while_it_drains_finishes_its_run_and_stays_away(home, model):
    model.will(slow := Held())
    home.task("first")
    up = home.up()
    slow.wait()
    with maintenance.holding(Home(home.root), "An update"):
        wait_until(lambda: "Waiting for 1 running" in up.err + up.out)
        up.signal(signal.SIGTERM)
        wait_until(lambda: "Ask again" in up.err + up.out)
        slow.release()
        assert up.wait().status == 0
    assert home.tasks()["first"]["status"] == "done"


def test_a_hold_ends_with_its_process(home):
    home.write("data/processes/maintenance.json", '{"reason": "An update", "process": "gone"}')
    home.write("data/processes/gone", "")
    assert home.json("task", "list") == []
