"""A way to the tests' PostgreSQL that can be frozen: its connections stay open, and nothing passes."""

import socket
import socketserver
import threading
from contextlib import suppress

from sqlalchemy import make_url


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads, request_queue_size = True, 50

    def __init__(self, url):
        super().__init__(("127.0.0.1", 0), None)
        self.target, self.flowing = make_url(url), threading.Event()
        self.url = self.target.set(host="127.0.0.1", port=self.server_address[1]).render_as_string(False)
        self.flowing.set()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def finish_request(self, client, _):
        with socket.create_connection((self.target.host, self.target.port or 5432)) as database:
            threading.Thread(target=self._pass, args=(database, client), daemon=True).start()
            self._pass(client, database)

    def _pass(self, source, target):
        with suppress(OSError):
            while (data := source.recv(65536)) and self.flowing.wait():
                target.sendall(data)
            target.shutdown(socket.SHUT_RDWR)

    def __exit__(self, *_):
        self.flowing.set()
        self.shutdown()
        self.server_close()
