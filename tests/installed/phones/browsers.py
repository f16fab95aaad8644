"""Chromium and WebKitGTK, each on a machine of its own, and the page as a screen reader finds it.

The page must come from another machine: `localhost` is a secure context, which a phone's is not.
"""

import ctypes
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.chrome.remote_connection import ChromeRemoteConnection
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 40
DRIVER_PORT = 9515
PROGRAMS = {"chromium": ("chromium", "chromedriver"), "webkit": ("WebKitWebDriver", "Xvfb")}
QUIET_CHROMIUM = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


@contextmanager
def inside(machine):
    """Meanwhile, the sockets that this thread opens are that machine's."""
    setns = ctypes.CDLL(None, use_errno=True).setns
    with open("/proc/thread-self/ns/net") as here, open(f"/proc/{machine.pid}/ns/net") as there:
        assert setns(there.fileno(), 0) == 0, os.strerror(ctypes.get_errno())
        try:
            yield
        finally:
            setns(here.fileno(), 0)


def missing(engine):
    return [program for program in PROGRAMS[engine] if not shutil.which(program)]


def until(condition):
    ignored = (StaleElementReferenceException, ConnectionRefusedError)
    return WebDriverWait(None, PATIENCE, 0.05, ignored).until(lambda _: condition())


def _chromium(folder):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    as_root = ("--no-sandbox",) if os.geteuid() == 0 else ()
    for flag in (*QUIET_CHROMIUM, *as_root, f"--user-data-dir={folder / 'profile'}"):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return ["chromedriver"], options


def _webkit(_folder):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("**/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    # The display is an abstract socket, so it belongs to this machine and leaves no file behind.
    display = "Xvfb :7 -nolock -nolisten unix -displayfd 1"
    script = f'{display} | (read ready && DISPLAY=:7 WebKitWebDriver "$0")'
    return ["sh", "-c", script], options


class Driver(webdriver.Remote):
    """Its commands go to a port of the browser's own machine."""

    def __init__(self, machine, options):
        self.machine = machine
        address = f"http://127.0.0.1:{DRIVER_PORT}"
        direct = ClientConfig(address, proxy=Proxy({"proxyType": ProxyType.DIRECT}))
        # Chromium's connection knows the standard commands too, so it serves for WebKit.
        super().__init__(ChromeRemoteConnection(address, client_config=direct), options=options)

    def execute(self, command, params=None):
        with inside(self.machine):
            return super().execute(command, params)


@contextmanager
def browser(engine, machine, folder):
    command, options = {"chromium": _chromium, "webkit": _webkit}[engine](folder)
    # In a process namespace of its own, the whole browser ends when its first process does.
    alone = ("unshare", "--pid", "--fork", "--kill-child", "--mount-proc")
    environment = {**os.environ, "HOME": str(folder), "TMPDIR": "/tmp", "LANGUAGE": "en"}
    environment |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
    with subprocess.Popen(
        machine.command(*alone, *command, f"--port={DRIVER_PORT}"),
        env=environment,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as process:
        try:
            with inside(machine):
                until(lambda: socket.create_connection(("127.0.0.1", DRIVER_PORT))).close()
            with Driver(machine, options) as driver:
                yield driver
        finally:
            process.kill()


class Page:
    """Finds things by role and name, as a screen reader does."""

    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get("about:blank")
        self.driver.get(url)

    def resize(self, width, height, scale=1):
        metrics = {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": True}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def settle(self):
        """Lets the page lay itself out, and brings whatever moves to its end."""
        self.driver.execute_async_script(
            """const frame = () => new Promise(requestAnimationFrame);
            const ends = (it) => it.effect.getTiming().iterations !== Infinity;
            frame().then(frame).then(() => {
              document.getAnimations().filter(ends).forEach((it) => it.finish());
              arguments[0]();
            });"""
        )

    def allow_motion(self, allowed):
        """With no graphics card, most of a browser's time goes on animations."""
        wish = {"name": "prefers-reduced-motion", "value": "no-preference" if allowed else "reduce"}
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [wish]})

    def speak(self, languages):
        agent = {"userAgent": "phone", "acceptLanguage": languages}
        self.driver.execute_cdp_cmd("Emulation.setUserAgentOverride", agent)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def shown(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])]"
        return self.run(f"{script}.filter(it => it.getClientRects().length)", selector)

    def named(self, selector, name):
        """Asking the browser for a name is slow, so only likely elements are asked about."""
        likely = self.run(
            """const [selector, name] = arguments;
            return [...document.querySelectorAll(selector)].filter((it) =>
              it.getClientRects().length
              && (it.ariaLabel ?? (it.labels?.[0] ?? it).textContent).trim() === name)""",
            selector,
            name,
        )
        return next((it for it in likely if it.accessible_name == name), None)

    def text(self, selector):
        script = "return document.querySelector(arguments[0])?.innerText ?? ''"
        return self.run(script, selector)

    def type(self, name, text):
        box = until(lambda: self.named("input", name))
        box.clear()
        box.send_keys(text)

    def press(self, name):
        def pressed():
            button = self.named("button:enabled:not(#hand *)", name)
            return button and not button.click()

        until(pressed)

    def tap(self, card):
        """On its corner, since the next card may cover its middle. Waits for the answer."""
        self.settle()
        x, y = self.run(
            "const it = arguments[0].getBoundingClientRect(); return [it.x, it.y]", card
        )
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(int(x) + 12, int(y) + 12).click()
        actions.perform()
        until(lambda: not self.shown("#hand[aria-busy=true]"))

    def join(self, url, name):
        self.open(url)
        self.type("Name", name)
        self.press("Join")
        until(lambda: self.status)

    @property
    def status(self):
        return self.text("[role=status]")

    @property
    def cards(self):
        group = self.named("[role=group]", "Your hand")
        return group.find_elements(By.TAG_NAME, "button") if group else []

    @property
    def hand(self):
        return self.run(
            "return [...document.querySelectorAll('#hand button')].map(b => b.ariaLabel)"
        )
