"""`daifugo uecda`: seat a bot at a UECda contest server, and say how it did."""

import json
import sys
from collections.abc import Callable
from contextlib import closing, redirect_stdout

from cli.args.arguments import Misuse, Options
from cli.i18n import Voice
from cli.uecda.connection import ServerConnection
from cli.uecda.contest import ContestResult, play_contest
from cli.uecda.tracking import RULES
from daifugo.bots.bot import Bot
from daifugo.bots.loading import BotFailed, checked_move, load_bot
from daifugo.engine.view import View
from daifugo.moves import Move
from daifugo.phrase import Phrase
from daifugo.spelling import quoted
from net.lan.address import Address, parse_address
from net.wire.names import as_text

USUAL_ADDRESS = Address("127.0.0.1", 42485)


def run(options: Options) -> int:
    if len(options.bot) > 1:
        raise Misuse(Phrase("One command seats one bot. Run it again for each of the others."))
    (name,) = options.bot or ("normal",)
    address = _address(options.target)
    with redirect_stdout(sys.stderr):  # What a bot prints must not mix with the result.
        choose = _guarded(name, options.seed, options.voice)
    with closing(ServerConnection.open(*address)) as server:
        player = server.greet(options.name or name.rpartition(":")[2])
        if not options.json:
            seated = Phrase(
                "{bot} is player {number} at {address}. The match begins when five are seated.",
                bot=name,
                number=player,
                address=str(address),
            )
            print(as_text(options.voice.say(seated)), flush=True)
        with redirect_stdout(sys.stderr):
            result = play_contest(server, player, choose)
    _report(name, result, options.json, options.voice)
    return 0


def _address(target: str | None) -> Address:
    if address := USUAL_ADDRESS if target is None else parse_address(target):
        return address
    reason = Phrase(
        "{word} is not an address. Write HOST:PORT, like {usual}.",
        word=quoted(target or ""),
        usual=str(USUAL_ADDRESS),
    )
    raise Misuse(reason)


def _guarded(name: str, seed: int | None, voice: Voice) -> Callable[[View], Move]:
    """The bot. Once it fails it is named and `normal` takes over, since four others are waiting."""
    bot = load_bot(name, seed)

    def choose(view: View) -> Move:
        nonlocal bot
        try:
            return checked_move(name, bot, view)
        except BotFailed as failure:
            fault = Phrase("{fault} A normal bot plays on for it.", fault=failure.reason)
            print(as_text(voice.say(fault)), file=sys.stderr)
            bot = Bot("normal").choose
            return Bot("normal").choose(view)

    return choose


def _report(name: str, result: ContestResult, as_json: bool, voice: Voice) -> None:
    points = sum(RULES.points[place] for place in result.places) / max(len(result.places), 1)
    ms = 1000 * result.seconds / max(result.moves, 1)
    if as_json:
        fields = {"games": result.games, "mean_points": points, "refused": result.refused}
        print(json.dumps({"bot": name, **fields, "moves": result.moves, "ms_per_move": ms}))
        return
    summary = Phrase(
        "Games: {games}. Points a game: {points}, where par is 3. Plays refused: {refused}."
        " Milliseconds a move: {ms}.",
        games=result.games,
        points=round(points, 2),
        refused=result.refused,
        ms=round(ms, 1),
    )
    print(voice.say(summary))
