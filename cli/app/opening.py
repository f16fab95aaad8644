"""Opens a session: takes the player's key, opens the match's store, and builds the node."""

import os
import time
from contextlib import AsyncExitStack
from dataclasses import replace
from typing import TYPE_CHECKING

from cli.args.arguments import Options
from net.api.player_options import PlayerOptions
from net.node.node import Node
from net.node.saved import Saved
from net.protocol.settings import Settings
from net.runtime.session import Session
from net.storage.database import damaged
from net.storage.home import Profile
from net.storage.store import Store
from net.wire.codec import Malformed

if TYPE_CHECKING:
    from net.lan.address import Contacts


async def open_session(
    profile: Profile,
    table: Settings | bytes,
    contacts: "Contacts | None",
    player: PlayerOptions,
    options: Options,
) -> Session:
    """Found a table, or sit at the match with this id. If `contacts` is None, stay off the LAN."""
    name = profile.name
    async with AsyncExitStack() as opening:
        held = await opening.enter_async_context(AsyncExitStack())
        identity = held.enter_context(profile.held())
        if isinstance(table, Settings):
            node = Node(identity, name, Saved(), player, os.urandom, time.monotonic())
            node.found(table, time.monotonic())
            assert node.match is not None
            match = node.match
        else:
            match = table
        store = Store(profile.store_path(match))
        held.callback(store.close)
        profile.note_opened(match)
        if not isinstance(table, Settings):
            if before := store.summary:
                name = before.me
                player = replace(
                    player, watch=player.watch or (before.watching and before.resumable)
                )
            try:
                node = Node(identity, name, store.saved, player, os.urandom, time.monotonic())
            except Malformed as error:
                raise damaged(store.path) from error
            if store.archive:
                from net.records.lineage import successor_of

                if founding := successor_of(store.archive, identity.key):
                    node.found_successor(founding, time.monotonic())
        session = Session(node, match, store, held, autoplay=options.autoplay)
        if contacts is not None:
            await session.connect(identity, options.interface, options.port, contacts)
        opening.pop_all()
    return session
