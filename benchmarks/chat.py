"""From a person's message to the model's request, in each service, and what idling with a channel costs."""

import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles

from benchmarks.environments import BENCH
from benchmarks.load import IDLE_SECONDS, cpu_seconds
from tests.support.chat import ChatService
from tests.support.chat.bot import Bot
from tests.support.chat.matrix import MatrixService, Synapse
from tests.support.chat.rocketchat import RocketChatService
from tests.support.chat.telegram import TelegramService
from tests.support.home import TestHome
from tests.support.program import wait_until
from tests.support.scripted import ScriptedModel

MESSAGES = 50


def measure(folder: Path, service: ChatService) -> None:
    """The clock starts before the person's app sends, so the service's own time counts. So does the first run."""
    with closing(ScriptedModel()) as model, closing(service):
        asked, delays, sends = [], [], []
        model.otherwise = lambda request: asked.append(time.perf_counter()) or "Done."
        bot = Bot(TestHome(folder / service.kind, model.url), service).up(cold=True)
        try:
            room = bot.link("olga")
            for number in range(MESSAGES):
                start = time.perf_counter()
                service.say("olga", room, f"Message {number}")
                sends.append((time.perf_counter() - start) * 1000)
                wait_until(lambda: len(asked) > len(delays))
                delays.append((asked[-1] - start) * 1000)
                bot.settled()
                time.sleep(0.3)
            worst = quantiles(delays, n=20, method="inclusive")[18]
            print(
                f"{service.kind}: message to request, median {median(delays):.0f} ms, 95th percentile {worst:.0f} ms, "
                f"slowest {max(delays):.0f} ms (target: under 300). The sender's own call takes {median(sends):.0f} ms"
            )
            before = cpu_seconds(bot.process.pid)
            time.sleep(IDLE_SECONDS)
            print(f"{service.kind}: idle, {(cpu_seconds(bot.process.pid) - before) / IDLE_SECONDS:.2%} of a core")
        finally:
            bot.process.kill()


def main() -> None:
    BENCH.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=BENCH) as scratch:
        measure(Path(scratch), TelegramService())
        measure(Path(scratch), RocketChatService())
        with closing(Synapse(scratch)) as synapse:
            measure(Path(scratch), MatrixService(synapse))


if __name__ == "__main__":
    main()
