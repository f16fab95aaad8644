"""What the server does with requests that no page of ours would make."""

import asyncio
import logging
from contextlib import suppress

import pytest

from cli.frontends.phones import guest_list, server
from tests.cli.frontends.phones.phone import Phone, TurnedAway, dealt, next_to_move, request, seat


async def connect(phone):
    return await asyncio.open_connection(*phone.address.split(":"))


async def get(phone, path):
    head = f"GET {path} HTTP/1.1\r\nHost: {phone.address}\r\nConnection: close"
    return await request(phone.address, head)


async def test_a_request_from_anywhere_but_the_page_is_turned_away_and_seats_nobody(laptop, caplog):
    phone = Phone(laptop.url)
    join, port = {"key": phone.key, "name": "Eve"}, phone.address.partition(":")[2]
    for status, headers in (
        (421, {"Host": f"cards.example:{port}"}),
        (421, {"Host": "127.0.0.1"}),
        (403, {"Origin": "http://cards.example"}),
        (403, {"Origin": f"http://{phone.address}.cards.example"}),
        (403, {"Origin": "null"}),
        (403, {"Origin": None}),
        (403, {"Authorization": None}),
        (403, {"Authorization": "Bearer short"}),
    ):
        assert await phone.post("join", join, **headers) == (status, b""), headers
    for body in (b"", b"[]", b"{", b'{"key": 1}', b'{"key": "\xff"}', b'{"key": "\\ud800"}'):
        assert await phone.post("join", body) == (400, b""), body
    assert await phone.post("join", b'{"x":' + b"[" * 4000) == (400, b"")
    assert (await request(phone.address, "NOT HTTP AT ALL"))[0] == 400
    assert not laptop.session.guests
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]


async def test_a_get_fetches_only_the_pages_own_files(laptop):
    phone = Phone(laptop.url)
    assert (await get(phone, "/"))[1] == (server.PAGE / "index.html").read_bytes()
    for path in ("/join", "/view", "/../server.py", "/%2e%2e/server.py", "/page/main.js"):
        assert await get(phone, path) == (404, b""), path


async def test_a_large_body_is_refused_before_any_of_it_has_come(laptop):
    phone = Phone(laptop.url)
    assert (await request(phone.address, phone.head("join", 10**9)))[0] == 413
    chunked = phone.head("join", None, **{"Transfer-Encoding": "chunked"})
    assert (await request(phone.address, chunked))[0] == 413


async def test_with_no_secret_or_token_nothing_is_learnt_or_changed(laptop):
    (mika,) = await seat(laptop.url, "Mika")
    stranger = Phone(laptop.url)
    stranger.view = mika.view
    for path, body in (
        ("invitation", {"key": "A" * 22}),
        ("join", {"key": "A" * 22, "name": "Eve"}),
        ("join", {"key": "", "name": "Mika"}),
        ("view", {"after": None}),
        ("input", stranger.tap("wrote", text="hello")),
    ):
        with pytest.raises(TurnedAway):
            await stranger.call(path, **body)
    await stranger.call("words")
    assert not any(name in b"".join(stranger.received) for name in (b"Mika", b"Owner"))
    assert len(laptop.session.guests) == 1 and "hello" not in str(await mika.look())


async def test_a_few_wrong_codes_shut_the_code_but_not_the_qr_code(laptop):
    code, guesser = laptop.phones.poster.code, Phone(laptop.url)
    for step in range(1, guest_list.TRIES_FOR_EACH_ADDRESS + 1):
        with pytest.raises(TurnedAway, match="not the code"):
            await guesser.join("Eve", f"{(int(code) + step) % 10**6:06}")
    with pytest.raises(TurnedAway, match="Too many"):
        await guesser.join("Eve", code)
    await seat(laptop.url, "Mika")
    fresh = laptop.type("phones").poster
    assert fresh.url == laptop.url and fresh.code != code
    await guesser.join("Aino", f" {fresh.code[:3]} {fresh.code[3:]}")


def test_guesses_from_many_addresses_are_counted_together(tmp_path):
    door = guest_list.GuestList(tmp_path / "match.phones")
    code = door.invite().code
    for address in range(guest_list.TRIES_IN_ALL):
        with pytest.raises(guest_list.Refusal, match="not the code"):
            door.opened_by("0", str(address))
    with pytest.raises(guest_list.Refusal, match="Too many"):
        door.opened_by(code, "another")


async def test_slow_clients_are_cut_off(monkeypatch, laptop):
    monkeypatch.setattr(server, "PATIENCE", 0.05)
    phone = Phone(laptop.url)
    assert (await request(phone.address, phone.head("join", 100), b"{"))[0] == 408
    for sent in (b"", b"POST /join HTTP/1.1\r\nHost: "):
        reader, writer = await connect(phone)
        writer.write(sent)
        with suppress(ConnectionResetError):
            assert await asyncio.wait_for(reader.read(), 30) == b""
        writer.close()


async def test_the_table_plays_on_through_idle_connections_and_a_flood(laptop):
    phones, flooder = await seat(laptop.url, "Mika"), Phone(laptop.url)
    idle = [await connect(flooder) for _ in range(server.MOST_CONNECTIONS + 20)]
    with suppress(ConnectionResetError):
        assert await idle[0][0].read() == b""
    statuses = set()
    async with asyncio.timeout(60):
        while 429 not in statuses:
            burst = (flooder.post("view", {"after": None}) for _ in range(50))
            statuses |= {status for status, _ in await asyncio.gather(*burst)}
    assert statuses == {403, 429}
    assert (await phones[0].post("view", {"after": None}))[0] == 200
    laptop.type("start")
    await dealt(phones)
    await (await next_to_move(phones)).move()
    for _, writer in idle:
        writer.close()
