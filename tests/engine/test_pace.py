import asyncio

from stellwerk.engine import pace


def test_runs_wait_for_a_page_but_never_for_ever(monkeypatch):
    async def main():
        shared = pace.Pace(None)
        with shared.going_ahead():
            await asyncio.gather(*(shared.wait() for _ in range(pace.AT_ONCE + 1)))
            monkeypatch.setattr(pace, "HOLD_SECONDS", 600)
            runs = [asyncio.create_task(shared.wait()) for _ in range(3 * pace.AT_ONCE)]
            for _ in range(50):
                await asyncio.sleep(0)
            assert not any(run.done() for run in runs)
            runs.pop(0).cancel()
        await asyncio.gather(*runs)

    asyncio.run(asyncio.wait_for(main(), 60))
