"""SIGKILL at random moments over the life of a task and a proposal."""

from random import Random

import pytest

from tests.support.crashing import crash_until


@pytest.mark.timeout(900)
def test_no_kill_sends_two_mails_loses_a_step_or_breaks_the_chain(tmp_path):
    endings = crash_until(36, tmp_path, Random(1))
    assert {"executed", "never asked"} <= set(endings), "the kills fell both early and late"
