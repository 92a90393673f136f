"""The API behind a real nginx that ends TLS, with the lines of the guide."""

import os
import shutil
import socket
import ssl
import subprocess
from pathlib import Path

import pytest
import trustme

from tests.support.api import AS_THE_CONSOLE, PASSWORD, Client
from tests.support.program import Process, wait_until
from tests.support.smtp import free_port

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
GUIDE = Path(__file__).parents[2] / "docs/server.md"
CONFIG = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate server.pem;
        ssl_certificate_key server.pem;
        {location}
    }}
}}
"""


@pytest.fixture
def proxy(server, tmp_path):
    """Its address, and the file of the authority that vouches for it."""
    if not NGINX:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    authority, port = trustme.CA(), free_port()
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "server.pem")
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    location = (
        GUIDE.read_text().partition("```nginx")[2].partition("```")[0].replace("http://127.0.0.1:8470", server.url)
    )
    (tmp_path / "nginx.conf").write_text(CONFIG.format(port=port, location=location))
    nginx = subprocess.Popen([NGINX, "-p", tmp_path, "-c", tmp_path / "nginx.conf", "-e", "stderr"])

    def listening():
        assert nginx.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    wait_until(listening)
    yield f"https://127.0.0.1:{port}", str(tmp_path / "ca.pem")
    nginx.terminate()
    nginx.wait()


def test_a_person_logs_in_makes_a_change_and_hears_of_it(server, proxy):
    url, authority = proxy
    server.user("ada", "member")
    browser = Client(url, AS_THE_CONSOLE | {"Origin": url}, ssl.create_default_context(cafile=authority))
    entered = browser.http.post("/dashboard/login", data={"name": "ada", "password": PASSWORD})
    assert entered.headers["location"] == "/dashboard/" and "Secure" in entered.headers["set-cookie"]
    assert browser.http.get("/dashboard/board").status_code == 200

    with browser.events(only="audit,change") as stream:  # nginx would hold events back unless told not to
        assert next(stream)[0] == "change"
        for title in ("One", "Two"):
            browser.post("tasks", {"title": title, "status": "backlog"})
        assert next(data for name, data in stream if name == "audit")["actor"] == "user:ada"

    scan = browser.http.put("/api/v1/files/common/content?path=scan.bin", content=b"x" * 3_000_000)
    assert scan.is_success, scan.text  # nginx's own limit is 1 MB
    assert browser.send("GET", "tasks?limit=1").links["next"]["url"].startswith(f"{url}/api/v1/tasks?")
    assert browser.send("POST", "halt", headers={"Origin": url.rpartition(":")[0]}).status_code == 403


def test_the_command_line_checks_the_certificate_and_streams_through_the_proxy(server, proxy):
    url, authority = proxy

    def run(**more):
        return Process(["run", "go", "--url", url], env={"STELLWERK_TOKEN": token} | more).wait()

    token = server.token()
    assert "certificate" in run().err
    assert run(SSL_CERT_FILE=authority).out == "Done.\n"
    server.process.stop()
    assert "got no answer from the instance" in run(SSL_CERT_FILE=authority).err
