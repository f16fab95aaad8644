"""The baseline of `benchmarks.latency`: a move's hops, signatures and syncs, and nothing else.

    python relay.py FILE            the host
    python relay.py FILE HOST       one of four others

A typed line is signed and goes to the host. The host verifies it, signs an entry, syncs it and
sends it to all. Each verifies both signatures, syncs and answers. With a majority the host syncs
the commit, prints and tells all, who sync it and print. There is no encryption, game or decoding.
"""

import asyncio
import os
import socket
import sys
from collections import Counter

from nacl import bindings as sodium

PORT = 4000
NODES = 5
SIZE = 320
"""Of every message: about that of an entry with a play."""
COMMAND, ENTRY, STORED, COMMIT = b"cesm"

key, secret = sodium.crypto_sign_seed_keypair(bytes(32))
log = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND)
hosting = len(sys.argv) == 2
links: list[asyncio.Transport] = []
copies: Counter[bytes] = Counter()


def sync(data: bytes) -> None:
    os.write(log, data)
    os.fdatasync(log)


def send(to: list[asyncio.Transport], kind: int, body: bytes) -> None:
    for link in to:
        link.write(bytes([kind]) + body.ljust(SIZE - 1, b"\0"))


def append(command: bytes) -> None:
    sodium.crypto_sign_open(command, key)
    entry = sodium.crypto_sign(command, secret)
    sync(entry)
    send(links, ENTRY, entry)


def commit(move: bytes) -> None:
    sync(move)
    send(links if hosting else [], COMMIT, move)
    print('{"event": "play"}', flush=True)


class Link(asyncio.Protocol):
    unread = b""

    def connection_made(self, transport: asyncio.Transport) -> None:
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        links.append(transport)
        print('{"event": "linked"}', flush=True)

    def data_received(self, data: bytes) -> None:
        self.unread += data
        while len(self.unread) >= SIZE:
            kind, body, self.unread = self.unread[0], self.unread[1:SIZE], self.unread[SIZE:]
            if kind == COMMAND:
                append(body[:128])
            elif kind == ENTRY:
                move = sodium.crypto_sign_open(sodium.crypto_sign_open(body[:192], key), key)
                sync(body)
                send(links, STORED, move)
            elif kind == STORED:
                copies[body] += 1
                if copies[body] == NODES // 2:
                    commit(body)
            else:
                commit(body)


def typed() -> None:
    command = sodium.crypto_sign(os.read(0, 64).ljust(64), secret)
    if hosting:
        append(command)
    else:
        send(links, COMMAND, command)


async def main() -> None:
    loop = asyncio.get_running_loop()
    if hosting:
        await loop.create_server(Link, "0.0.0.0", PORT)
        print('{"event": "listening"}', flush=True)
    else:
        await loop.create_connection(Link, sys.argv[2], PORT)
    loop.add_reader(0, typed)
    await loop.create_future()


if __name__ == "__main__":
    asyncio.run(main())
