"""A phone with no browser. It makes the page's calls, and keeps every byte that it is sent."""

import asyncio
import json
import secrets
from contextlib import suppress
from itertools import groupby

PATIENCE = 60


class TurnedAway(Exception):
    pass


async def request(address, head, body=b""):
    """The status and the body of the answer, on a connection of its own."""
    host, port = address.split(":")
    reader, writer = await asyncio.open_connection(host, port)
    try:
        writer.write(head.encode() + b"\r\n\r\n" + body)
        answer = await reader.read()
    finally:
        writer.close()
    if not answer:
        raise ConnectionResetError
    return int(answer.split()[1]), answer.partition(b"\r\n\r\n")[2]


class Phone:
    def __init__(self, url, language="en"):
        self.address, _, self.key = url.removeprefix("http://").partition("/#")
        self.token, self.language = secrets.token_hex(16), language
        self.view, self.received = None, []

    def head(self, path, length, **changes):
        headers = {
            "Host": self.address,
            "Origin": f"http://{self.address}",
            "Authorization": f"Bearer {self.token}",
            "Accept-Language": self.language,
            "Content-Length": length,
            "Connection": "close",
        } | changes
        lines = (f"{name}: {value}" for name, value in headers.items() if value is not None)
        return "\r\n".join((f"POST /{path} HTTP/1.1", *lines))

    async def post(self, path, body, **headers):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        return await request(self.address, self.head(path, len(body), **headers), body)

    async def call(self, path, **body):
        """Like the page, it asks again while the program is not there or not ready."""
        async with asyncio.timeout(PATIENCE):
            status = 503
            while status in (429, 503):
                with suppress(ConnectionError):
                    status, answer = await self.post(path, body)
                await asyncio.sleep(0.05 * (status in (429, 503)))
        self.received.append(answer)
        answer = json.loads(answer)
        if status != 200:
            raise TurnedAway(answer["refusal"])
        self.view = answer.get("view") or self.view
        return answer

    async def join(self, name, key=None):
        await self.call("join", key=key or self.key, name=name)
        await self.until(lambda view: view["rules"])
        return self

    async def look(self):
        await self.call("view", after=None)
        return self.view

    async def until(self, holds):
        async with asyncio.timeout(PATIENCE):
            await self.look()
            while not holds(self.view):
                await self.call("view", after=self.view["version"])
        return self.view

    def tap(self, kind, **fields):
        return {"id": secrets.token_hex(8), "seen": self.view["version"], "kind": kind, **fields}

    def offer(self, label=None, place=None):
        """The one with this label or in this place, if it can be pressed."""
        offers = (it for it in self.view["offers"] if label == it["label"] or place == it["place"])
        return next((it for it in offers if it["enabled"] or it.get("choices")), None)

    def pressing(self, offer):
        return self.tap("pressed", offer=offer["id"], cards=self.view["picked"])

    async def press(self, label):
        await self.until(lambda view: self.offer(label))
        return await self.call("input", **self.pressing(self.offer(label)))

    async def choose_a_move(self):
        """The first that the program accepts, as the tap that would make it."""
        playable = [card for card in self.view["hand"] if card["playable"]]
        groups = [[*cards] for _, cards in groupby(playable, lambda card: card["rank"])]
        for cards in (it[:size] for it in (*groups, playable) for size in range(len(it), 0, -1)):
            if self.offer(place="move"):
                break
            await self.call("input", **self.tap("picked", cards=[card["key"] for card in cards]))
        return self.pressing(self.offer(place="move") or self.offer(place="side"))

    async def move(self):
        await self.call("input", **await self.choose_a_move())

    @property
    def hand(self):
        return [card["key"].split("/")[0] for card in self.view["hand"]]

    @property
    def log(self):
        return [line["text"] for line in self.view["log"]]


async def seat(url, *names):
    return [await Phone(url).join(name) for name in names]


async def next_to_move(phones):
    """Whose turn comes next, or None if the round is over."""
    async with asyncio.timeout(PATIENCE):
        while True:
            for phone in phones:
                if (await phone.look())["myTurn"]:
                    return phone
            if phones[0].view["board"] or phones[0].view["prompt"] == "The round is over.":
                return None
            await phones[0].call("view", after=phones[0].view["version"])


async def dealt(phones):
    for phone in phones:
        await phone.until(lambda view: view["hand"])
