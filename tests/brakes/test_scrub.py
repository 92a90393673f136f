import base64

from hypothesis import given
from hypothesis import strategies as st

from stellwerk.brakes.scrub import Scrubber

SECRET = 'plum "tree" 4711/ä'


def scrubber(*secrets):
    made = Scrubber()
    made.register(secrets or [SECRET])
    return made


@given(st.binary(max_size=9), st.binary(max_size=9))
def test_a_secret_is_found_inside_any_base64(before, after):
    assert scrubber().finds(base64.b64encode(before + SECRET.encode() + after).decode())


@given(st.text("plum tre", max_size=12), st.integers(1, 9))
def test_streamed_text_is_scrubbed_like_whole_text(filler, size):
    whole, shown, held, scrub = filler + SECRET + filler + SECRET, "", "", scrubber()
    for start in range(0, len(whole), size):
        safe, held = scrub.split_unfinished(held + whole[start : start + size])
        shown += safe
    assert shown + scrub.text(held) == f"{filler}[secret]{filler}[secret]"


def test_overlapping_secrets_leave_no_rest():
    assert scrubber("abcdefgh", "efghijkl").text("<abcdefghijkl>") == "<[secret]>"
