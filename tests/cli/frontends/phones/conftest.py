import asyncio
from contextlib import suppress
from types import SimpleNamespace

import pytest

from cli.app.launch import Launcher
from cli.args.arguments import parse
from cli.client.controller import Controller
from cli.client.inputs import Scripted
from cli.frontends.phones.service import Phones


@pytest.fixture
async def laptop(home):
    """A real table in this process, with phones invited and a bot in the owner's seat."""
    arguments = "solo --phones --name Owner --autoplay --pace 0 --level easy --grace 600"
    launcher = Launcher(parse(arguments.split()))
    session = await launcher.solo()
    async with Phones(session, launcher) as phones:
        controller, heard = Controller(session, attended=False, phones=phones), []
        session.subscribe(lambda news: heard.append(controller.hear(news)))
        running = asyncio.create_task(session.run())
        yield SimpleNamespace(
            session=session,
            phones=phones,
            url=phones.poster.url,
            heard=heard,
            type=lambda line: controller.handle(Scripted(line), controller.view()),
        )
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running
