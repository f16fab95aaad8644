"""`daifugo tables`: what is on this LAN."""

import asyncio
import json
import sys

from cli.args.arguments import Options
from cli.i18n import Voice
from daifugo.phrase import Phrase
from net.lan.discovery.browser import Browser
from net.lan.discovery.listing import Listing


def run(options: Options) -> int:
    tables, trouble = asyncio.run(_look(options.interface))
    if options.json:
        for table in tables:
            print(json.dumps(_as_json(table)))
    elif tables:
        print("\n\n".join(_as_text(table, options.voice) for table in tables))
    elif not trouble:
        none = Phrase(
            "No table is open on this network. Open one with daifugo new, or run daifugo doctor."
        )
        print(options.voice.say(none))
    if trouble:
        print(options.voice.say(trouble), file=sys.stderr)
    return 0


async def _look(interface: str | None) -> tuple[tuple[Listing, ...], Phrase | None]:
    async with Browser(interface) as browser:
        return await browser.settle(), browser.trouble


def _as_json(table: Listing) -> dict[str, object]:
    return {
        "table": table.table,
        "address": str(table.address),
        "players": table.players,
        "rules": table.rules,
        "private": table.private,
        "free_seats": table.free_seats,
        "started": table.started,
    }


def _as_text(table: Listing, voice: Voice) -> str:
    lines = [
        *([Phrase("Players: {players}", players=table.players)] if table.players else []),
        Phrase("Rules: {rules}", rules=table.rules),
        Phrase("Free seats: {count}", count=table.free_seats),
    ]
    if table.started:
        lines.append(Phrase("The match has begun. A newcomer is dealt in at the next round."))
    if table.private:
        lines.append(Phrase("The table is private: a player must let you in."))
    elif table.knock:
        lines.append(Phrase("A player must let you in."))
    return "\n  ".join((table.table, *map(voice.say, lines), f"daifugo join {table.address}"))
