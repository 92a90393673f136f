"""Stands between the program and Dovecot, notes the commands, and spoils those that a test names."""

import re
import socket
import threading
from contextlib import suppress


class ImapProxy:
    """`faults` maps a pattern to a list of what befalls the next commands that match: "OK", "NO", "hang up", "stall",
    or "lose the answer"."""

    def __init__(self, dovecot):
        self.commands, self.faults, self.connections = [], {}, 0
        self._target, self._open = ("127.0.0.1", dovecot.port), []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"imap://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def count(self, pattern):
        return sum(bool(re.search(pattern, command)) for command in self.commands)

    def close(self):
        end_all(self._listener, *self._open)

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                self.connections += 1
                try:
                    server = socket.create_connection(self._target)
                except OSError:
                    end_all(client)
                    continue
                self._open += [client, server]
                deaf = threading.Event()
                for relay in (self._ask, self._answer):
                    threading.Thread(target=relay, args=(client, server, deaf), daemon=True).start()

    def _ask(self, client, server, deaf):
        for each in (client, server):
            each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with suppress(OSError), client.makefile("rb") as lines:
            for line in lines:
                tag, _, command = line.decode(errors="replace").strip().partition(" ")
                self.commands.append(command)
                due = (faults for pattern, faults in self.faults.items() if faults and re.search(pattern, command))
                fault = next(due, [None]).pop(0)
                if fault == "hang up":
                    break
                if fault in ("OK", "NO"):
                    client.sendall(f"{tag} {fault} As the test wishes.\r\n".encode())
                elif fault != "stall":
                    if fault:
                        deaf.set()
                    server.sendall(line)
        end_all(client, server)

    def _answer(self, client, server, deaf):
        with suppress(OSError):
            while (data := server.recv(65536)) and not (deaf.is_set() and not data.startswith(b"+")):
                client.sendall(data)
        end_all(client, server)


def end_all(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
        each.close()
