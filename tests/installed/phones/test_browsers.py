"""The page in real browsers, on another machine of a private LAN."""

import os
from contextlib import closing

import pytest

from cli.i18n import LANGUAGES
from net.api.intents import MakeMove
from net.api.news import Said
from tests.cli.frontends.phones import scenes
from tests.installed.lan.network import obstacle
from tests.installed.lan.players import QUICK, Party
from tests.installed.phones.browsers import Page, browser, missing, until
from tests.installed.phones.stage import SIZES, staged


def skip(why, **how):
    if os.environ.get("CI", "").lower() == "true":
        pytest.fail(f"CI may not skip the browser tests, but {why}")
    pytest.skip(f"The browser tests are skipped: {why}", **how)


if why := obstacle() or (missing("chromium") and "install chromium and chromium-driver"):
    skip(why, allow_module_level=True)

MARKUP = "<img src=x onerror=document.title=1>"
NOTE_FLIGHTS = """
const { animate } = Element.prototype;
window.flown = [];
Element.prototype.animate = function (...how) { flown.push(this); return animate.apply(this, how) };
"""
MISFITS = """
const boxes = (selector) => [...document.querySelectorAll(selector)]
  .filter((it) => it.getClientRects().length).map((it) => [it, it.getBoundingClientRect()]);
const found = document.scrollingElement.scrollWidth > innerWidth ? ["sideways scroll"] : [];
for (const [it, box] of boxes("#table button, #prompt, #note, .seat, .play:last-child .card")) {
  const outside = box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
  if (outside) found.push(`outside: ${it.ariaLabel ?? it.textContent}`);
}
for (const [it, box] of boxes("#table button")) {
  const within = [[3, 3], [26, 26]].map(([x, y]) => document.elementFromPoint(
    box.left + x + (it.parentNode.id === "hand" ? 1 : 6), box.top + y + 2));
  const reached = within.every((hit) => it.contains(hit));
  if (!reached) found.push(`covered: ${it.ariaLabel ?? it.textContent}`);
}
const seats = boxes(".seat .avatar, .seat .name, .seat .status:not(:empty)");
for (const [it, a] of seats) {
  const shared = (b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
  const hides = ([other, b]) => other.parentNode !== it.parentNode
    && shared(b, "left", "right") > 2 && shared(b, "top", "bottom") > 2;
  if (seats.some(hides)) found.push(`seats overlap: ${it.textContent}`);
}
return found;
"""


@pytest.fixture(scope="module")
def party(tmp_path_factory):
    with closing(Party(tmp_path_factory.mktemp("party"))) as party:
        party.laptop = party.network.machine()
        yield party


@pytest.fixture(scope="module")
def chromium(party, tmp_path_factory):
    machine = party.network.machine()
    with browser("chromium", machine, tmp_path_factory.mktemp("chromium")) as driver:
        yield driver


@pytest.fixture
def page(chromium):
    page = Page(chromium)
    page.resize(*SIZES["small"])
    page.speak("en")
    page.allow_motion(False)
    yield page
    faults = chromium.execute("getLog", {"type": "browser"})["value"]
    assert not [fault for fault in faults if fault["source"] != "network"]


@pytest.fixture
def stage(party, tmp_path):
    with staged(party.laptop, tmp_path) as stage:
        yield stage


def open_table(party, name, *words):
    laptop = party.daifugo(name, party.laptop, *words, "--autoplay", *QUICK)
    party.wait(lambda: laptop.last("phones", "url"))
    return laptop


def take_a_turn(page):
    """With the first playable rank, as many cards of it as the pile needs, or else a pass."""
    before = page.hand, page.text("#latest"), page.status
    playable = page.shown("#hand .playable[aria-pressed=false]")
    rank = playable and playable[0].accessible_name.split()[0]
    for card in playable:
        if page.shown("#actions .main:enabled") or not card.accessible_name.startswith(rank):
            break
        page.tap(card)
    page.shown("#actions .main:enabled, #actions .side:enabled")[-1].click()
    until(lambda: (page.hand, page.text("#latest"), page.status) != before)


@pytest.mark.usefixtures("short_deck")
def test_an_evening_in_chromium_outlasts_a_reload_lost_wifi_and_a_killed_program(party, page):
    laptop = open_table(party, "Ann", "new", "--phones", "--rule=jokers=0")
    page.join(laptop.last("phones", "url"), "Mika")
    assert page.run("return isSecureContext") is False
    laptop.type("start")
    until(lambda: page.status.startswith("Your turn"))
    hand = page.hand
    assert len(page.cards) == len(hand) == 6

    page.driver.refresh()
    until(lambda: page.hand == hand)
    page.driver.machine.pull_cable()
    laptop.type("say anyone there?")
    party.wait(lambda: laptop.all("chat"))
    page.driver.machine.mend_cable()
    until(lambda: "anyone there?" in page.text("#spoken"))
    laptop.process.kill()
    until(lambda: "Reconnecting" in page.text("#offline"))
    party.wait(lambda: laptop.ended)
    laptop = open_table(party, "Ann", "resume")
    until(lambda: not page.shown("#offline") and page.status.startswith("Your turn"))
    assert page.hand == hand

    def turn_or_results():
        return page.status.startswith("Your turn") or page.named("#actions button", "Ready")

    while until(turn_or_results) is True:
        take_a_turn(page)
    party.wait(lambda: laptop.all("result"))
    assert "Mika" in laptop.last("result", "order") and "Mika" in page.text("#board")
    page.press("Ready")
    until(lambda: page.hand)
    laptop.process.kill()


def test_every_state_fits_a_small_phone_either_way_up_with_every_button_in_reach(page, stage):
    page.open(stage.url)
    misfits = []
    for at, (name, scene) in enumerate(scenes.SCENES.items()):
        page.speak(language := list(LANGUAGES)[at % 3])
        stage.show(page, scene())
        for size in ("small-sideways", "small"):
            page.resize(*SIZES[size])
            page.settle()
            misfits += [(name, size, language, it) for it in page.run(MISFITS)]
    assert misfits == []


def play_a_pair_and_read_markup(page, stage):
    page.open(stage.url)
    table = scenes.eighteen_cards().picking().change(Said(MARKUP, MARKUP))
    stage.show(page, table)
    assert page.run("return isSecureContext") is False
    assert page.status.startswith("Your turn") and len(page.cards) == 18
    assert page.named("#hand button", "Joker") and page.named("button:enabled", "Pass")
    for name in ("10 of spades", "10 of hearts"):
        page.tap(card := page.named("#hand button", name))
        assert card.get_attribute("aria-pressed") == "true"
    play = page.named("button:enabled", "Play")
    page.run(
        NOTE_FLIGHTS + "arguments[0].focus(); arguments[0].click(); arguments[0].click()", play
    )
    until(lambda: len(page.hand) == 16)
    assert page.run("return flown.filter((it) => it.matches('#pile .card')).length") == 2
    assert page.run("return document.activeElement.ariaLabel") == "Your hand"
    assert [str(it.move) for it in table.intents if isinstance(it, MakeMove)] == ["10S 10H"]
    page.press("Chat")
    assert page.text("#log").count(MARKUP) == 2 and not page.run("return document.images.length")


def test_cards_are_toggle_buttons_a_double_tap_plays_once_and_chat_stays_text(page, stage):
    page.allow_motion(True)
    play_a_pair_and_read_markup(page, stage)


def test_the_turn_rings_once_the_page_has_been_tapped(page, stage):
    page.open(stage.url)
    stage.show(page, table := scenes.holding("7H 9C").play("4S", "5S"))
    page.tap(page.cards[0])
    page.run("window.tones = 0; OscillatorNode.prototype.connect = (to) => (tones++, to)")
    stage.do(lambda: table.play("pass"))
    until(lambda: page.status.startswith("Your turn"))
    assert page.run("return tones") == 2


def test_the_felt_turns_red_in_a_revolution(page, stage):
    page.open(stage.url)
    felt = "return getComputedStyle(document.getElementById('felt')).backgroundColor.match(/\\d+/g)"
    for scene, reddest in ((scenes.waiting, False), (scenes.revolution, True)):
        stage.show(page, scene())
        page.settle()
        red, green, _ = map(int, page.run(felt))
        assert (red > green) is reddest


def test_webkit_joins_with_the_short_code_and_plays(party, stage, tmp_path):
    if missing("webkit"):
        skip("for WebKitGTK, install webkit2gtk-driver and xvfb")
    laptop = open_table(party, "Bob", "solo", "--phones")
    with browser("webkit", party.network.machine(), tmp_path) as driver:
        page = Page(driver)
        page.open(f"http://{laptop.last('phones', 'address')}/")
        page.type("Code", laptop.last("phones", "code"))
        page.type("Name", "Ren")
        page.press("Join")
        until(lambda: page.status)
        laptop.type("start")
        until(lambda: page.status.startswith("Your turn"))
        take_a_turn(page)
        laptop.process.kill()
        play_a_pair_and_read_markup(page, stage)
        page.press("Close")
        page.settle()
        assert page.run(MISFITS) == []
