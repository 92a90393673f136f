"""Stands between the program and PostgreSQL, as a network that stalls or breaks."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit

from tests.support.imap_proxy import end_all


class Network:
    """`breaks` lists where the next connections break: (bytes that a client sends, whether those still arrive)."""

    def __init__(self, url):
        self.breaks, self.flowing, self._open = [], threading.Event(), []
        self.flowing.set()
        self._port, self._listener = urlsplit(url).port, socket.create_server(("127.0.0.1", 0))
        self.url = url.replace(f":{self._port}/", f":{self._listener.getsockname()[1]}/")
        self.url += "?sslmode=disable"
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        self.flowing.set()
        end_all(self._listener, *self._open)

    def _accept(self):
        with suppress(OSError):
            while True:
                client, server = self._listener.accept()[0], socket.create_connection(("127.0.0.1", self._port))
                self._open += [client, server]
                for ends in ((client, server, self.breaks), (server, client, [])):
                    threading.Thread(target=self._relay, args=ends, daemon=True).start()

    def _relay(self, source, target, breaks):
        with suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                self.flowing.wait()
                if breaks and breaks[0][0] in data:
                    source.shutdown(socket.SHUT_RDWR)
                    if breaks.pop(0)[1]:
                        target.sendall(data)
                    break
                target.sendall(data)
        end_all(source, target)
