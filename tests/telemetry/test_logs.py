from pathlib import Path

import pytest

from stellwerk.features.telemetry.rotation import CURRENT, append


def oldest_first(folder):
    return [*sorted(folder.glob("stellwerk.*.jsonl"), key=lambda file: -int(file.suffixes[0][1:])), folder / CURRENT]


def test_several_processes_rotate_without_losing_or_mixing_lines(home, tmp_path):
    script = f"""
import sys, pathlib
from stellwerk.features.telemetry.rotation import append
for number in range(150):
    append(pathlib.Path({str(tmp_path / "logs")!r}), [f"{{sys.argv[-1]}} {{number}}\\n".encode()], 200, 100)
"""
    program = home.write(tmp_path / "writer.py", script)
    for writer in [home.start(name, program=program) for name in "abc"]:
        assert writer.wait().status == 0
    files = oldest_first(tmp_path / "logs")
    lines = [line.split() for file in files for line in file.read_text().splitlines()]
    assert all([int(number) for who, number in lines if who == name] == [*range(150)] for name in "abc")
    assert len(files) > 10 and all(190 < file.stat().st_size <= 200 for file in files[:-1])


@pytest.mark.parametrize("keep", [0, 2])
def test_only_so_many_files_are_kept(tmp_path, keep):
    append(tmp_path, [b"%d\n" % number for number in range(6)], 2, 5)
    append(tmp_path, [b"6\n", b"7\n"], 2, keep)
    assert [file.read_text() for file in oldest_first(tmp_path)] == ["5\n", "6\n", "7\n"][2 - keep :]


def test_a_file_that_a_reader_holds_as_on_windows_grows_and_costs_no_older_one(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    append(tmp_path, [b"1\n", b"2\n"], 2, 1)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", refuse)
        append(tmp_path, [b"3\n", b"4\n"], 2, 1)
    assert [file.read_text() for file in oldest_first(tmp_path)] == ["1\n", "2\n3\n4\n"]
    append(tmp_path, [b"5\n"], 2, 1)
    assert [file.read_text() for file in oldest_first(tmp_path)] == ["2\n3\n4\n", "5\n"]


def test_a_write_that_runs_out_of_room_leaves_no_half_line(home, tmp_path):
    script = f"""
import pathlib, resource, signal
from stellwerk.features.telemetry.rotation import append
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (1500, 1500))
try:
    for _ in range(2):
        append(pathlib.Path({str(tmp_path)!r}), [b"x" * 999 + b"\\n"], 10**6, 1)
except OSError:
    raise SystemExit(7)
"""
    home.run(program=home.write(tmp_path / "writer.py", script), status=7)
    assert (tmp_path / CURRENT).stat().st_size == 1000
