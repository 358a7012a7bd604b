"""A stand-in for UCI's server, on the loopback address."""

import hashlib
import io
import socketserver
import threading
import zipfile
from contextlib import contextmanager, suppress
from functools import cache

from rbf_core.data.bundled import FOLDER


@cache
def table():
    """The sample, repeated until it has as many rows as the full data."""
    header, *rows = (FOLDER / "bank.csv").read_bytes().replace(b",", b";").splitlines()
    return b"\n".join([header, *(rows * 11)[:45_211]])


def checksum():
    return hashlib.sha256(table()).hexdigest()


def zipped(name, content):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return buffer.getvalue()


def reply(body, status=200, length=None):
    return f"HTTP/1.0 {status} X\r\nContent-Length: {length or len(body)}\r\n\r\n".encode() + body


class Mirror(socketserver.ThreadingTCPServer):
    """Sends `at_once`, and then `slowly` at 50 bytes a second."""

    at_once, slowly, requests = b"", b"", 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.server_address[1]}/bank.zip"


@contextmanager
def serve():
    closing = threading.Event()

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            self.server.requests += 1
            while self.rfile.readline().strip():
                pass
            with suppress(ConnectionError):
                self.wfile.write(self.server.at_once)
                for byte in self.server.slowly:
                    if closing.wait(0.02):
                        return
                    self.wfile.write(bytes([byte]))

    with Mirror(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            closing.set()
            server.shutdown()
