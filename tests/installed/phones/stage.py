"""The real server over staged tables. As a program, it takes a picture of every state:

sudo .venv/bin/python -m tests.installed.phones.stage FOLDER [SCENE | SIZE | LANGUAGE]...
"""

import asyncio
import socket
import sys
import tempfile
import threading
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from cli.frontends.phones.guest_list import GuestList
from cli.frontends.phones.reception import Reception
from cli.frontends.phones.server import PageServer
from cli.i18n import LANGUAGES
from tests.cli.frontends.phones.scenes import SCENES, lobby
from tests.installed.lan.network import Network
from tests.installed.phones.browsers import Page, browser, inside, until

SIZES = {
    "small": (360, 640),
    "phone": (390, 844),
    "small-sideways": (640, 360),
    "sideways": (844, 390),
    "tablet": (820, 1180),
    "desktop": (1280, 800),
}
TOKEN = "0" * 32


class Stage:
    """Stands in for a session whose one guest is moved from scene to scene."""

    def __init__(self, folder):
        self.snapshot, self.guests, self.scene = lobby().snapshot, (0,), lobby()
        self.guest_list = GuestList(folder / "stage.phones")
        self.loop = asyncio.new_event_loop()

    def now(self):
        return 0.0

    def guest(self, number):
        return self.scene

    def hear_guest(self, number):
        pass

    def do(self, act):
        """In the server's thread."""

        async def acting():
            return act()

        return asyncio.run_coroutine_threadsafe(acting(), self.loop).result()

    def show(self, page, scene):
        def change():
            self.scene, self.guests = scene, (self.guests[0] + 1,)
            self.guest_list.seat(self.guests[0], TOKEN)

        self.do(change)
        page.run(f"localStorage.token = '{TOKEN}'")
        until(lambda: page.shown("#table"))
        page.driver.execute_async_script(
            "import('/link.js').then((link) => link.refresh()).then(arguments[0])"
        )
        for key in scene.picks:
            page.run(f"document.querySelector('[data-key=\"{key}\"]').click()")
        until(lambda: not page.shown("#hand[aria-busy=true]"))


@contextmanager
def staged(laptop, folder):
    stage = Stage(folder)
    with inside(laptop):
        sock = socket.create_server((laptop.host, 0))
    stage.url = f"http://{laptop.host}:{sock.getsockname()[1]}/"

    async def serve():
        with suppress(asyncio.CancelledError):
            await PageServer(Reception(stage, stage.guest_list)).serve(sock)

    serving = stage.loop.create_task(serve())
    thread = threading.Thread(target=stage.loop.run_until_complete, args=(serving,))
    thread.start()
    try:
        yield stage
    finally:
        stage.loop.call_soon_threadsafe(serving.cancel)
        thread.join()
        stage.loop.close()


@contextmanager
def studio():
    """A stage, and Chromium on another machine of its network."""
    with closing(Network()) as network, tempfile.TemporaryDirectory() as scratch:
        laptop, phone, scratch = network.machine(), network.machine(), Path(scratch)
        with staged(laptop, scratch) as stage, browser("chromium", phone, scratch) as driver:
            yield stage, Page(driver)


def photograph(folder, *wanted):
    def chosen(names):
        return [name for name in names if name in wanted] or names

    def shoot(name):
        for size in chosen(SIZES):
            page.resize(*SIZES[size])
            page.settle()
            page.driver.save_screenshot(Path(folder, f"{name}-{size}-{language}.png"))

    with studio() as (stage, page):
        for language in chosen(LANGUAGES):
            page.speak(language)
            for name in chosen(["door", *SCENES, "menu", "chat"]):
                page.open(stage.url)
                if name == "door":
                    page.run("localStorage.clear()")
                    page.open(f"{stage.url}#{stage.do(stage.guest_list.invite).secret}")
                    until(lambda: page.shown("#door"))
                elif name in SCENES:
                    stage.show(page, SCENES[name]())
                else:
                    stage.show(page, SCENES["waiting"]())
                    page.run(f"document.getElementById('open-{name}').click()")
                shoot(name)


if __name__ == "__main__":
    photograph(*sys.argv[1:])
