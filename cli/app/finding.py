"""Which table `daifugo join` means, and how long it is worth waiting for."""

import asyncio
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, contextmanager, suppress
from typing import TYPE_CHECKING, Protocol

from cli.app.matches import check_latest_is_readable, latest
from cli.args.arguments import Options
from cli.i18n import Voice
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from daifugo.spelling import quoted
from net.api.summary import Summary
from net.lan.address import Address, parse_address
from net.lan.discovery.listing import Listing
from net.lan.discovery.probe import Failure, Unreachable, probe
from net.storage.home import Home
from net.storage.schema import read_known_addresses
from net.wire.names import appearance

if TYPE_CHECKING:
    from net.lan.discovery.browser import Browser

OPEN_TABLE_WAIT = 1.0
"""Seconds in which a table that is open already will have shown itself."""
NEW_TABLE_WAIT = 10.0
"""Seconds for a founder who typed their command at the same moment to get going."""
RECENT_MATCH_WAIT = 3.0
"""The same, for someone who has just lost a match of their own and most likely wants that."""
ADDRESS_WAIT = 5.0
RETRY = 0.2
JUST_NOW = 15 * 60


class SeveralTables(Refusal):
    def __init__(self, tables: Sequence[Listing]) -> None:
        reason = Phrase(
            "There are several tables: {tables}. Give the name or the address of one.",
            tables=tuple(f"{table.table} ({table.address})" for table in tables),
        )
        super().__init__(reason)
        self.tables = tables


class Seeker(Protocol):
    """The part of the launcher that finding a table needs."""

    options: Options

    @property
    def home(self) -> Home: ...
    @property
    def name(self) -> str: ...
    @property
    def attended(self) -> bool: ...
    def browser(self, on_change: Callable[[], None]) -> AbstractAsyncContextManager["Browser"]: ...


async def find(seeker: Seeker, target: str | None) -> Listing | Summary:
    """A table that answers, or a stored match to go back to. Raises `Refusal`."""
    if target is not None and (address := parse_address(target)):
        return await _at(address)
    history = seeker.home.history(seeker.name)
    if target is None:
        check_latest_is_readable(history)
    mine = latest(history, solo=False)
    mine = mine if mine is not None and _was_interrupted(mine) else None
    explain = seeker.attended and seeker.options.command == "join"
    with _explaining_the_wait(explain, seeker.options.voice):
        async with seeker.browser(lambda: None) as browser:
            if target is not None:
                return await _named(browser, mine, target)
            found = await _unnamed(browser, seeker.home, mine, forever=seeker.attended)
    if explain and mine is not None and found.match != mine.match:
        note = Phrase(
            "Nobody answers for your match at {table}. To go back to it: daifugo resume {id}",
            table=mine.table,
            id=mine.id,
        )
        _tell(note, seeker.options.voice)
    return found


async def _at(address: Address) -> Listing:
    deadline = time.monotonic() + ADDRESS_WAIT
    while True:
        try:
            return await probe(address)
        except Unreachable as error:
            early = error.failure in (Failure.CLOSED_PORT, Failure.NO_TABLE, Failure.NO_ROUTE)
            if not early or time.monotonic() > deadline:
                raise
        await asyncio.sleep(RETRY)


async def _unnamed(
    browser: "Browser", home: Home, mine: Summary | None, forever: bool
) -> Listing | Summary:
    if mine is None:
        tables = await browser.settle(NEW_TABLE_WAIT)
        while forever and not tables and browser.trouble is None:
            tables = await browser.settle(NEW_TABLE_WAIT)
        if tables:
            return _only(tables)
        nothing = Phrase(
            "No table was found. Open one with daifugo new, or if a friend has, try daifugo doctor."
        )
        raise Refusal(browser.trouble or nothing)

    def is_mine(table: Listing) -> bool:
        return table.match == mine.match

    if still_there := await browser.wait_for(is_mine, OPEN_TABLE_WAIT, finished_too=True):
        return still_there
    # After a power cut nobody announces the table until somebody has gone back to it.
    if _is_waiting(mine, browser.tables) or (browser.trouble and not browser.tables):
        return mine
    if await _answers_at_a_stored_address(home, mine):
        return mine
    tables = await browser.settle(RECENT_MATCH_WAIT if _was_just_now(mine) else NEW_TABLE_WAIT)
    tables = tuple(filter(is_mine, (*tables, *browser.finished))) or tables
    return _only(tables) if tables else mine


async def _named(browser: "Browser", mine: Summary | None, name: str) -> Listing | Summary:
    mine = mine if mine is not None and appearance(mine.table) == appearance(name.strip()) else None

    def is_mine(table: Listing) -> bool:
        return mine is not None and table.match == mine.match

    def fits(table: Listing) -> bool:
        return appearance(table.table) == appearance(name.strip()) and (
            not table.over or is_mine(table)
        )

    wait = OPEN_TABLE_WAIT if mine is not None and _was_just_now(mine) else NEW_TABLE_WAIT
    if found := await browser.wait_for(fits, wait, finished_too=True):
        tables = list(filter(fits, await browser.settle())) or [found]
        return _only(list(filter(is_mine, tables)) or tables)
    if mine is not None:
        return mine
    if others := tuple(table.table for table in browser.tables):
        reason = Phrase(
            "There is no table {name}. The tables here are: {tables}.",
            name=quoted(name),
            tables=others,
        )
    else:
        reason = browser.trouble or Phrase(
            "There is no table {name}, nor any other. If it is open, try daifugo doctor.",
            name=quoted(name),
        )
    raise Refusal(reason)


async def _answers_at_a_stored_address(home: Home, mine: Summary) -> bool:
    """Some networks carry no mDNS, so a match can be alive and yet not be announced."""

    async def answers(address: Address) -> bool:
        with suppress(Unreachable):
            return (await probe(address, OPEN_TABLE_WAIT)).match == mine.match
        return False

    peers = read_known_addresses(home.store_path(mine)).peers
    addresses = (Address(*address) for _, stored in peers for address in stored)
    return any(await asyncio.gather(*map(answers, addresses)))


def _only(tables: Sequence[Listing]) -> Listing:
    if len(tables) > 1:
        raise SeveralTables(tables)
    return tables[0]


def _was_interrupted(match: Summary) -> bool:
    """Its program was killed, or this person quit at a pause and others still had seats."""
    return match.state == "open" or (match.state == "kept" and bool(_company(match)))


def _is_waiting(mine: Summary, tables: Sequence[Listing]) -> bool:
    """Whether a match that nobody announces is surely meant, sooner than any of these tables."""
    company, rounds = _company(mine), mine.settings.rounds
    # One other person cannot play on alone, but can have seen the round in progress close.
    may_be_over = rounds is not None and (len(company) > 1 or mine.played + 1 >= rounds)
    moved_on = any(not company or company.intersection(table.players) for table in tables)
    return mine.state == "open" and _was_just_now(mine) and not may_be_over and not moved_on


def _was_just_now(match: Summary) -> bool:
    return abs(time.time() - match.when) < JUST_NOW


def _company(match: Summary) -> set[str]:
    if match.others is not None:
        return set(match.others)
    return set(match.players) - {match.me, *match.bots}


@contextmanager
def _explaining_the_wait(explain: bool, voice: Voice) -> Iterator[None]:
    looking = Phrase("Looking for a table on this network. Ctrl-C gives up.")
    advice = Phrase("None yet. Someone has to type daifugo new. If they have, try daifugo doctor.")
    notes = ((OPEN_TABLE_WAIT, looking), (NEW_TABLE_WAIT + OPEN_TABLE_WAIT + 1, advice))
    loop = asyncio.get_running_loop()
    timers = [loop.call_later(delay, _tell, note, voice) for delay, note in notes if explain]
    try:
        yield
    finally:
        for timer in timers:
            timer.cancel()


def _tell(note: Phrase, voice: Voice) -> None:
    print(voice.say(note), file=sys.stderr)
