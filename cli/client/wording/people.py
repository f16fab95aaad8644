"""The people at the table in words: who is here, and who comes, goes, steps away or knocks."""

from typing import assert_never

from cli.client.wording.line import Line, Tone
from daifugo.phrase import Phrase
from net.api.news import Came, KickProposed, Nudged, Renamed, SteppedAway, Went
from net.api.snapshot import Player, Request, Snapshot

PeopleNews = Came | Went | SteppedAway | Nudged | KickProposed | Renamed


def whose(player: Player, me: str) -> Phrase | None:
    """Whose computer holds the hand of a guest, or of a bot that a player brought."""
    if player.owner is None:
        return None
    if player.bot and player.owner == me:
        return Phrase("your bot")
    if player.bot:
        return Phrase("{owner}'s bot", owner=player.owner)
    return (
        Phrase("your guest")
        if player.owner == me
        else Phrase("{owner}'s guest", owner=player.owner)
    )


def label_of(player: Player, me: str) -> Phrase | str:
    return Phrase("{name} (you)", name=me) if player.name == me else with_owner(player, me)


def with_owner(player: Player, me: str) -> Phrase | str:
    owner = whose(player, me)
    return Phrase("{name} ({whose})", name=player.name, whose=owner) if owner else player.name


def whose_bot(player: Player, me: str) -> Phrase:
    return Phrase("{name} is {whose}.", name=player.name, whose=whose(player, me))


def who_sits(snapshot: Snapshot) -> Phrase:
    names = tuple(with_owner(player, snapshot.me) for player in snapshot.players)
    return Phrase("At the table: {names}.", names=names)


def others_present(snapshot: Snapshot) -> tuple[Phrase, ...]:
    watching = tuple(name for name in snapshot.spectators if name not in snapshot.queue)
    groups = (
        Phrase("Joining: {names}", names=snapshot.newcomers),
        Phrase("In the queue: {names}", names=snapshot.queue),
        Phrase("Watching: {names}", names=watching),
    )
    return tuple(group for group in groups if group.values["names"])


def exposure(snapshot: Snapshot) -> Phrase | None:
    if snapshot.exposed_to is None:
        return None
    return Phrase(
        "The computer of {name} holds every hand but yours, so it could work yours out.",
        name=snapshot.exposed_to,
    )


def request_line(request: Request) -> Phrase:
    match request.wish:
        case "sit":
            return Phrase("{name} asks to join.", name=request.name)
        case "watch":
            return Phrase("{name} asks to watch.", name=request.name)
        case "bots":
            return Phrase("{name} asks to seat bots of their own.", name=request.name)


def narrate_people(news: PeopleNews, me: str) -> Line:
    match news:
        case Came():
            return Line(_came(news, me))
        case Went():
            return Line(_i_went(news) if news.name == me else _went(news))
        case SteppedAway():
            return Line(_stepped_away(news, me))
        case Nudged():
            return Line(_nudged(news, me), Tone.MOMENT if news.name == me else Tone.QUIET)
        case KickProposed():
            return Line(_kick_proposed(news, me), Tone.WARNING)
        case Renamed(old=old, new=new) if me in (old, new):
            return Line(Phrase("Your name is now {new}.", new=new))
        case Renamed(old=old, new=new):
            return Line(Phrase("{old} is now called {new}.", old=old, new=new))
    assert_never(news)


def _came(news: Came, me: str) -> Phrase:
    name = news.name
    match news.how:
        case "sat" if name == me:
            return Phrase("You have a seat. Welcome!")
        case "sat":
            return Phrase("{name} joins the table.", name=name)
        case "watching" if name == me:
            return Phrase("You are watching.")
        case "watching":
            return Phrase("{name} is watching.", name=name)
        case "queued" if name == me:
            return Phrase("The table is full. You watch from the queue until a seat is free.")
        case "queued":
            return Phrase("{name} is in the queue for a seat.", name=name)
        case "back" if name == me:
            return Phrase("You are back.")
        case "back":
            return Phrase("{name} is back.", name=name)


def _went(news: Went) -> Phrase:
    name = news.name
    match news.how:
        case "quit":
            return Phrase("{name} has left the table.", name=name)
        case "away":
            return Phrase("{name} has lost the connection. The game goes on.", name=name)
        case "overdue":
            return Phrase("{name} is not answering. The game goes on.", name=name)
        case "kicked":
            return Phrase("{name} was voted off the table.", name=name)


def _i_went(news: Went) -> Phrase:
    match news.how:
        case "quit":
            return Phrase("You have left the table.")
        case "away" | "overdue":
            return Phrase("The others could not reach you, so the game went on.")
        case "kicked":
            return Phrase("The others voted you off the table.")


def _stepped_away(news: SteppedAway, me: str) -> Phrase:
    if not news.away:
        return _came(Came(news.name, "back"), me)
    if news.name == me:
        return Phrase("A bot plays for you now.")
    return Phrase("{name} has stepped away. A bot plays for them.", name=news.name)


def _nudged(news: Nudged, me: str) -> Phrase:
    if news.name == me:
        return Phrase("{by} nudges you!", by=news.by)
    if news.by == me:
        return Phrase("You nudge {name}.", name=news.name)
    return Phrase("{by} nudges {name}.", by=news.by, name=news.name)


def _kick_proposed(news: KickProposed, me: str) -> Phrase:
    if news.name == me:
        return Phrase("{by} votes to remove you from the table.", by=news.by)
    if news.by == me:
        return Phrase(
            "You vote to remove {name}. Votes still needed: {count}.",
            name=news.name,
            count=news.needed,
        )
    return Phrase(
        "{by} votes to remove {name}. Votes still needed: {count}."
        " To agree, vote in the menu, or type kick {name}",
        by=news.by,
        name=news.name,
        count=news.needed,
    )
