"""A minimal HTTP/1.1 client on one kept socket. `http.client` costs more than the answers that are being timed."""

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

    @property
    def body(self) -> bytes:
        if not self.is_chunked:
            return self.payload
        chunks: list[bytes] = []
        position = 0
        while True:
            start = self.payload.index(b"\r\n", position) + 2
            size = int(self.payload[position:start], 16)
            if size == 0:
                return b"".join(chunks)
            chunks.append(self.payload[start : start + size])
            position = start + size + 2

    def json(self) -> Any:
        if self.status >= 300:
            raise RuntimeError(f"HTTP {self.status}: {self.body[:1000]!r}")
        return json.loads(self.body, parse_float=Decimal)


def request(method: str, target: str, body: bytes = b"", media_type: str = "application/json") -> bytes:
    head = f"{method} {target} HTTP/1.1\r\nHost: localhost\r\n"
    if method != "GET":
        head += f"Content-Type: {media_type}\r\nContent-Length: {len(body)}\r\n"
    return head.encode() + b"\r\n" + body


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
            while not payload.endswith(b"0\r\n\r\n"):
                payload += self._receive()
        else:
            length = int(head[field + 16 : head.index(b"\r", field)])
            while len(payload) < length:
                payload += self._receive()
        # nginx ends a connection after keepalive_requests.
        if b"\nconnection: close\r" in head:
            self.reopen()
        return Reply(int(head[9:12]), payload, is_chunked=field < 0)

    def _receive(self) -> bytes:
        data = self._socket.recv(65536)
        if not data:
            raise ConnectionError("the server closed the connection")
        return data
