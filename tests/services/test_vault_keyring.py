"""The vault's key in a real system keyring: GNOME Keyring on a private D-Bus session."""

import os
import shutil
import subprocess

import pytest

from tests.support.program import wait_until


@pytest.fixture
def keyring(home, tmp_path):
    if not (shutil.which("gnome-keyring-daemon") and shutil.which("dbus-daemon")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("gnome-keyring and dbus are not installed")
    (folder := tmp_path / "session").mkdir(mode=0o700)
    address = f"unix:path={folder}/bus"
    session = {"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder), "DBUS_SESSION_BUS_ADDRESS": address}
    environment = {"PATH": os.environ["PATH"]} | session
    servers = [subprocess.Popen(["dbus-daemon", "--session", "--nofork", f"--address={address}"], env=environment)]
    wait_until((folder / "bus").exists)
    command = ["gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets"]
    servers.append(subprocess.Popen(command, env=environment, stdin=subprocess.PIPE))
    servers[1].stdin.write(b"password")
    servers[1].stdin.close()
    names = ["dbus-send", "--print-reply", "--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.ListNames"]
    wait_until(lambda: b"org.freedesktop.secrets" in subprocess.check_output(names, env=environment))
    home.env |= session | {"PYTHON_KEYRING_BACKEND": "keyring.backends.SecretService.Keyring"}
    yield
    for server in servers:
        server.terminate()
        server.wait()


def test_the_key_lives_in_the_keyring_and_is_rotated_there(home, model, keyring):
    home.settings(model='api_key = "secret:model"')
    home.run("secret", "set", "model", stdin="plum tree 4711", cold=True)
    home.run("secret", "rotate-key", cold=True)
    home.run("run", "go", cold=True)
    assert model.headers[0]["Authorization"] == "Bearer plum tree 4711"
    assert home.json("secret", "list")[0]["key_in"] == "keyring" and not list(home.root.glob("data/*.key"))
    home.env = {}
    assert "system keyring" in home.run("run", "go", status=1).err
