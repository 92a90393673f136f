"""Price files, and a home whose clock a test moves through months. That runs in this process, to be quick."""

import asyncio
from datetime import date, datetime, timedelta

from sqlalchemy import event

from stellwerk.app import App
from stellwerk.base.home import Home
from stellwerk.board import markets
from stellwerk.engine.runs import Order
from stellwerk.features.finance.forecasts import scores, views


def sessions(first, last):
    """The NYSE's days."""
    days = (date.fromisoformat(first) + timedelta(days) for days in range(5000))
    return [str(day) for day in days if str(day) <= last and markets.session_on("XNYS", day)]


def write_prices(home, symbol, by_day):
    """Each value is a close, or (close, high, low)."""
    rows = {day: each if isinstance(each, tuple) else (each,) * 3 for day, each in sorted(by_day.items())}
    lines = (f"{day},{close},{high},{low}\n" for day, (close, high, low) in rows.items())
    home.write(f"prices/{symbol}.csv", "Date,Close,High,Low\n" + "".join(lines))


def listing(symbol, more="", exchange="NYSE"):
    return f'[finance.symbols.{symbol}]\nexchange = "{exchange}"\n{more}\n'


class Timeline:
    def __init__(self, home):
        self.home, self.now, self._loop = home, datetime.fromisoformat("2000-01-01T00:00Z"), asyncio.Runner()
        self.app = App(Home(home.root), lambda: self.now)
        if not home.postgres:  # months of commits would spend most of their time waiting for the disk
            event.listen(self.app.db._engine, "checkout", lambda raw, *_: raw.execute("PRAGMA synchronous=OFF"))

    def at(self, time):
        """A day alone is its evening, after the close in New York."""
        self.now = datetime.fromisoformat(f"{time}T23:00Z" if len(time) == 10 else f"{time}Z")
        return self

    def reveal(self, symbol, by_day):
        write_prices(self.home, symbol, {day: each for day, each in by_day.items() if day <= str(self.now.date())})
        return self

    def call(self, tool, agent="assistant", **arguments):
        order = Order(self.app.instance.agent(agent), None, "user:olga")
        return self._loop.run(self.app.runner.call_tool(order, tool, arguments))[1].result

    def make(self, symbol="ACME", statement="above", horizon=1, confidence=0.7, **more):
        result = self.call(
            "forecast_make", symbol=symbol, statement=statement, horizon=horizon, confidence=confidence, **more
        )
        assert result.status == "executed", result.text
        return result.value

    def refusal(self, symbol="ACME", statement="above", horizon=1, confidence=0.7, **more):
        result = self.call(
            "forecast_make", symbol=symbol, statement=statement, horizon=horizon, confidence=confidence, **more
        )
        assert result.status in ("failed", "invalid"), result.text
        return result.text

    def tick(self):
        self._loop.run(self.app.scanner.tick())
        return self

    def show(self, id=1):
        with self.app.db.reading() as connection:
            return views.one(connection, self.now, id)

    def scores(self):
        return {card["name"]: card for card in scores.scorecard(self.app.instance, views.Only())}

    def close(self):
        if http := self.app.instance.opened_http:
            self._loop.run(http.close())
        self._loop.close()
        self.app.close()


def seed(home, days=40):
    """For pages: `seer` has a rank, `novice` has too few, and one forecast each is open and overdue."""
    home.agent("novice", "toolsets: [finance]")
    home.agent("seer", "toolsets: [finance]")
    home.append_settings(listing("ACME") + listing("GONE"))
    calendar = sessions("2025-01-02", "2025-12-31")[: 70 + days]
    closes = {day: 100 + at * 7 % 11 for at, day in enumerate(calendar)}
    write_prices(home, "GONE", dict.fromkeys(calendar[:71], 5))
    line = Timeline(home)
    line.at(calendar[70]).make("GONE", agent="novice", reason="It <b>cannot</b> fall.")
    for at, day in enumerate(calendar[70:-1]):
        line.at(day).reveal("ACME", closes).make(agent="seer", statement="below", confidence=(0.55, 0.65, 0.9)[at % 3])
    line.at(calendar[-2]).make(agent="novice", statement="touches", level=103.5)
    line.at(calendar[-1]).reveal("ACME", closes).tick().make(agent="novice", statement="rises", percent=5, horizon=500)
    line.close()
    return f"{calendar[-1]}T23:30Z"
