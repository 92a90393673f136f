import pytest

from tests.support.window import Window, kind, once, talk


@pytest.mark.timeout(900)
@pytest.mark.sqlite
def test_2000_turns_stay_inside_a_window_of_8000_tokens_and_storage_grows_linearly(home, model):
    home.settings(model="input_price = 0\noutput_price = 0\ncontext_tokens = 8000\nmax_output_tokens = 1000")
    home.agent("assistant", "toolsets: [files, mail, memory]")
    model.otherwise = window = Window(8000)
    window.summary, window.flush = "What went before. " * 150, once("memory_store", text="They talk of parcels.")
    sizes = []
    for half in (range(1000), range(1000, 2000)):
        talk(home, half)
        sizes.append((home.root / "data/stellwerk.db").stat().st_size)
    assert window.refused == 0 and sum(kind(request) == "work" for request in model.requests) == 2000
    assert home.sql("SELECT DISTINCT status FROM runs") == [("succeeded",)]
    assert 20 < window.kinds.count("summary") < 100
    assert sizes[1] < 2.1 * sizes[0]
    assert "Turn 3 is" in home.json("history", "search", "parcel3")[0]["text"]
