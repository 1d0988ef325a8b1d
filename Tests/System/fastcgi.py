"""The web server's side of FastCGI, for tests that need to misbehave as nginx never would."""

import http.client
import io
import socket
import struct
from pathlib import Path

from harness import Reply, connect

BEGIN, END, PARAMETERS, INPUT, OUTPUT = 1, 3, 4, 5, 6
HEADER = struct.Struct(">BBHHBx")


def record(kind: int, content: bytes = b"") -> bytes:
    return HEADER.pack(1, kind, 1, len(content), 0) + content


def stream(kind: int, content: bytes) -> bytes:
    return b"".join(record(kind, content[at : at + 65535]) for at in range(0, len(content), 65535)) + record(kind)


def request(target: str, body: bytes = b"", **variables: str) -> bytes:
    """A whole request that asks for the connection to be kept."""
    pairs = b""
    for name, value in ({"REQUEST_METHOD": "GET", "REQUEST_URI": target} | variables).items():
        pairs += struct.pack(">BI", len(name), len(value.encode()) | 1 << 31) + (name + value).encode()
    return record(BEGIN, struct.pack(">HB5x", 1, 1)) + stream(PARAMETERS, pairs) + stream(INPUT, body)


def parse_cgi(output: bytes) -> Reply:
    source = io.BytesIO(output)
    headers = http.client.parse_headers(source)
    return Reply(int(headers["Status"][:3]), headers, source.read())


def read_reply(connection: socket.socket) -> Reply:
    output = b""
    with connection.makefile("rb") as source:
        while True:
            _, kind, _, length, padding = HEADER.unpack(source.read(HEADER.size))
            content = source.read(length + padding)[:length]
            if kind == END:
                return parse_cgi(output)
            assert kind == OUTPUT
            output += content


def ask(connection: socket.socket, target: str, body: bytes = b"", **variables: str) -> Reply:
    connection.sendall(request(target, body, **variables))
    return read_reply(connection)


def get(address: Path | int, target: str, **variables: str) -> Reply:
    with connect(address) as connection:
        return ask(connection, target, **variables)
