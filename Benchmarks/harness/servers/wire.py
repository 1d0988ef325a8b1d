"""A minimal HTTP/1.1 client on one kept socket. `http.client` costs more than the answers that are being timed."""

import gzip
import json
import socket
from dataclasses import dataclass
from decimal import Decimal
from typing import Any


@dataclass(frozen=True)
class Reply:
    status: int
    payload: bytes
    is_chunked: bool
    is_gzipped: bool

    @property
    def body(self) -> bytes:
        body = self.payload
        if self.is_chunked:
            body, rest = b"", self.payload
            while rest:
                line, _, rest = rest.partition(b"\r\n")
                body, rest = body + rest[: int(line, 16)], rest[int(line, 16) + 2 :]
        return gzip.decompress(body) if self.is_gzipped else body

    def json(self) -> Any:
        if self.status >= 300:
            raise RuntimeError(f"HTTP {self.status}: {self.body[:1000]!r}")
        return json.loads(self.body, parse_float=Decimal)


def get(target: str, accepts_gzip: bool = True) -> bytes:
    accepted = "gzip, deflate, br, zstd" if accepts_gzip else "identity"
    return f"GET {target} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: {accepted}\r\n\r\n".encode()


def request(method: str, target: str, body: bytes = b"", media_type: str = "application/json") -> bytes:
    head = f"{method} {target} HTTP/1.1\r\nHost: localhost\r\nContent-Type: {media_type}\r\n"
    return f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body


class Connection:
    def __init__(self, port: int) -> None:
        self._port = port
        self._socket = self._connect()

    def _connect(self) -> socket.socket:
        connected = socket.create_connection(("127.0.0.1", self._port))
        connected.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return connected

    def close(self) -> None:
        self._socket.close()

    def reopen(self) -> None:
        self._socket.close()
        self._socket = self._connect()

    def call(self, method: str, target: str, document: object = None) -> Any:
        """Sends and receives JSON. For set-up, not for timing."""
        return self.send(request(method, target, b"" if document is None else json.dumps(document).encode())).json()

    def send(self, message: bytes) -> Reply:
        """Returns when the last byte has arrived, and leaves all decoding for later."""
        self._socket.sendall(message)
        data = self._receive()
        while (end := data.find(b"\r\n\r\n")) < 0:
            data += self._receive()
        head, payload = data[: end + 2].lower(), data[end + 4 :]
        field = head.find(b"\ncontent-length:")
        if field < 0:
            while not payload.endswith(b"\r\n0\r\n\r\n"):
                payload += self._receive()
        else:
            length = int(head[field + 16 : head.index(b"\r", field)])
            while len(payload) < length:
                payload += self._receive()
        # nginx ends a connection after keepalive_requests.
        if b"\nconnection: close\r" in head:
            self.reopen()
        return Reply(int(head[9:12]), payload, is_chunked=field < 0, is_gzipped=b"\ncontent-encoding: gzip" in head)

    def _receive(self) -> bytes:
        data = self._socket.recv(65536)
        if not data:
            raise ConnectionError("the server closed the connection")
        return data
