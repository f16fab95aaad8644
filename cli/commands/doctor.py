"""`daifugo doctor`: why can't we see each other?"""

import asyncio
import os
import platform
import sys
from collections.abc import AsyncIterator, Iterator
from enum import Enum, auto
from typing import NamedTuple

from cli.args.arguments import Misuse, Options
from cli.config.settings import home_folder
from cli.frontends.phones.service import USUAL_PORT
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.lan.address import Address, parse_address
from net.lan.discovery.diagnostics import MdnsSurvey, MulticastCheck, reach, survey
from net.lan.discovery.listing import Listing
from net.lan.discovery.probe import Failure, Unreachable
from net.lan.discovery.service import mdns_is_on
from net.lan.interfaces import Interface, Interfaces, is_loopback
from net.lan.sockets import cause_of, listen


class System(Enum):
    LINUX = auto()
    MACOS = auto()
    APPLE_TERMINAL = auto()
    """macOS in Terminal.app, which needs no Local Network permission and is not in its list."""
    WINDOWS = auto()
    WSL = auto()

    @classmethod
    def this(cls) -> "System":
        if "microsoft-standard" in platform.release().lower():
            return cls.WSL
        # Inside tmux, only the second variable still names the terminal.
        terminal = {os.environ.get("TERM_PROGRAM"), os.environ.get("__CFBundleIdentifier")}  # noqa: SIM112
        if sys.platform == "darwin" and terminal & {"Apple_Terminal", "com.apple.Terminal"}:
            return cls.APPLE_TERMINAL
        return {"darwin": cls.MACOS, "win32": cls.WINDOWS}.get(sys.platform, cls.LINUX)


class Severity(Enum):
    GOOD = auto()
    NOTE = auto()
    BAD = auto()


class Diagnosis(NamedTuple):
    severity: Severity
    text: Phrase
    remedies: tuple[Phrase, ...] = ()

    @property
    def headline(self) -> Phrase:
        match self.severity:
            case Severity.GOOD:
                return Phrase("OK: {finding}", finding=self.text)
            case Severity.NOTE:
                return Phrase("Note: {finding}", finding=self.text)
            case Severity.BAD:
                return Phrase("Problem: {finding}", finding=self.text)


_UNBLOCK = {
    System.LINUX: Phrase(
        "Let UDP port 5353 through the firewall: sudo ufw allow 5353/udp, "
        "or sudo firewall-cmd --add-service=mdns."
    ),
    System.MACOS: Phrase(
        "Allow your terminal in System Settings > Privacy & Security > Local Network, "
        "then quit the terminal and open it again."
    ),
    System.APPLE_TERMINAL: Phrase(
        "Turn VPNs off, and allow Python in System Settings > Network > Firewall."
    ),
    System.WINDOWS: Phrase(
        "In Settings > Network & internet, make this network Private, not Public. "
        "Allow Python when the firewall asks."
    ),
    System.WSL: Phrase(
        "WSL 2 loses multicast. Run Daifugo in Windows itself, "
        "or set networkingMode=mirrored in .wslconfig."
    ),
}
_MAC_FIREWALL = Phrase("Allow Python in System Settings > Network > Firewall.")
_LET_PHONES_IN = {
    System.LINUX: Phrase(
        "Let TCP port {port} through the firewall: sudo ufw allow {port}/tcp, "
        "or sudo firewall-cmd --add-port={port}/tcp.",
        port=USUAL_PORT,
    ),
    System.MACOS: _MAC_FIREWALL,
    System.APPLE_TERMINAL: _MAC_FIREWALL,
    System.WSL: Phrase("Phones cannot reach WSL 2. Run Daifugo in Windows itself."),
}
_CONNECT = Phrase("Connect to the same Wi-Fi or router as the other players.")
_BY_ADDRESS = Phrase("You can still type daifugo join HOST:PORT, with the address from the lobby.")
_ISOLATION = Phrase(
    "Guest networks and some routers keep devices apart. Try a phone's hotspot, and turn VPNs off."
)
_SAME_NETWORK = Phrase(
    "One of you may be on a guest network or a second router. Put everyone on the same Wi-Fi."
)
_THEIR_FIREWALL = Phrase(
    "That machine's firewall may block incoming connections. Allow Python there, "
    "or let someone else open the table: a blocked machine can still join."
)


def run(options: Options) -> int:
    return asyncio.run(_report(options))


async def _report(options: Options) -> int:
    healthy = True
    async for finding in _examine(options, System.this()):
        healthy &= finding.severity is not Severity.BAD
        print(options.voice.say(finding.headline), flush=True)
        for remedy in finding.remedies:
            print(f"    {options.voice.say(remedy)}", flush=True)
    if not healthy:
        raise Refusal(Phrase("Something is in the way. Try the remedies above."))
    return 0


async def _examine(options: Options, system: System) -> AsyncIterator[Diagnosis]:
    target = _target(options.target)
    interfaces = Interfaces.choose(options.interface)
    yield _name_the_home(options)
    for finding in judge_interfaces(interfaces, system):
        yield finding
    try:
        sock = listen(options.interface, options.port)
    except Refusal as refusal:
        yield Diagnosis(Severity.BAD, refusal.reason)
        sock = listen(options.interface, None)
    else:
        opened = Phrase("TCP port {port} can be opened.", port=sock.getsockname()[1])
        yield Diagnosis(Severity.GOOD, opened)
    with sock:
        if mdns_is_on():
            found = await survey(interfaces, sock.getsockname()[1])
            findings, nodes = list(judge_survey(found, system)), found.nodes
        else:
            off = Phrase("DAIFUGO_MDNS turns mDNS off, so tables are not announced or found.")
            findings, nodes = [Diagnosis(Severity.NOTE, off, (_BY_ADDRESS,))], []
    for finding in (*findings, *judge_phones(interfaces, system)):
        yield finding
    if target is not None:
        nodes = [(target,), *(addresses for addresses in nodes if target not in addresses)]
    # Of a node's addresses, one on our own subnet has the failure that is worth reporting.
    ordered = (sorted(node, key=lambda at: interfaces.is_elsewhere(at.host)) for node in nodes)
    for outcome in await asyncio.gather(*map(reach, ordered)):
        yield judge_table(outcome, interfaces, system)


def _name_the_home(options: Options) -> Diagnosis:
    # Python from the Microsoft Store redirects the folder, and only its real path shows where to.
    home = os.path.realpath(home_folder(options))
    text = Phrase("Players, settings and matches are kept in {path}.", path=home)
    return Diagnosis(Severity.GOOD, text)


def _target(text: str | None) -> Address | None:
    if text is None:
        return None
    if address := parse_address(text):
        return address
    raise Misuse(Phrase("Give the address to check as HOST:PORT, as the lobby shows it."))


def judge_interfaces(interfaces: Interfaces, system: System) -> Iterator[Diagnosis]:
    outer = [each for each in interfaces.ranked if not is_loopback(each.host)]
    for each in outer:
        yield _judge_interface(each, asked_for=interfaces.pinned is not None)
    outer = [each for each in outer if each.connected]
    if not outer:
        alone = Phrase("Only terminals on this machine can play together: there is no network.")
        asked_for = interfaces.pinned is not None
        yield (
            Diagnosis(Severity.NOTE, alone)
            if asked_for
            else Diagnosis(Severity.BAD, alone, (_CONNECT,))
        )
    elif all(each.virtual or each.address.is_link_local for each in outer):
        text = Phrase("None of these addresses seems to come from a home router.")
        yield Diagnosis(Severity.NOTE, text, (_CONNECT,))
    if system is System.WSL:
        yield Diagnosis(Severity.NOTE, _UNBLOCK[system])


def _judge_interface(interface: Interface, *, asked_for: bool) -> Diagnosis:
    name, address = interface.name, interface.address
    if interface.connected:
        text = Phrase("{name} has the address {address}.", name=name, address=address)
        return Diagnosis(Severity.GOOD, text)
    text = Phrase(
        "{name} has the address {address}, but is not connected. Check its cable or Wi-Fi.",
        name=name,
        address=address,
    )
    return Diagnosis(Severity.BAD if asked_for else Severity.NOTE, text)


def judge_phones(interfaces: Interfaces, system: System) -> Iterator[Diagnosis]:
    """No phone can be asked from here, so this says what can be seen and what is left to try."""
    if interfaces.offline:
        text = Phrase("No phone can connect to {address}.", address=interfaces.best)
        unpin = Phrase("Leave out --interface and DAIFUGO_INTERFACE.")
        yield Diagnosis(Severity.NOTE, text, (unpin if interfaces.pinned else _CONNECT,))
        return
    with listen(interfaces.pinned, None, USUAL_PORT) as sock:
        if sock.getsockname()[1] != USUAL_PORT:
            busy = Phrase(
                "Port {port} is in use, perhaps by a table with phones. The next takes another.",
                port=USUAL_PORT,
            )
            yield Diagnosis(Severity.NOTE, busy)
    best, *others = (each for each in interfaces.ranked if not is_loopback(each.host))
    same_wifi = Phrase(
        "Put the phone on the same Wi-Fi, not on mobile data. Its address should be in {network}.",
        network=str(best.address.network),
    )
    remedies = [same_wifi, _LET_PHONES_IN.get(system, _UNBLOCK[system]), _ISOLATION]
    remedies += (
        Phrase("If the Wi-Fi is {name}, add: --interface {address}", name=it.name, address=it.host)
        for it in others
    )
    address = Address(best.host, USUAL_PORT)
    text = Phrase("Phones open http://{address}. If one cannot:", address=str(address))
    yield Diagnosis(Severity.NOTE, text, tuple(remedies))


def judge_survey(found: MdnsSurvey, system: System) -> Iterator[Diagnosis]:
    # The first is the likeliest way to the others. Multicast failing on a VPN is nothing new.
    for number, check in enumerate(found.checks):
        name = check.interface.name
        if number and is_loopback(check.interface.host):
            continue
        if not (fault := _fault(check, system)):
            yield Diagnosis(Severity.GOOD, Phrase("Multicast works on {name}.", name=name))
        elif number:
            yield Diagnosis(Severity.NOTE, fault.text)
        else:
            yield fault
    if found.devices:
        text = Phrase("Other devices that answer mDNS: {count}.", count=len(found.devices))
        yield Diagnosis(Severity.GOOD, text)
    if found.nodes:
        return
    remedies = [Phrase("Have one player type daifugo new, and run this again.")]
    if not found.devices:
        remedies += [_ISOLATION, _BY_ADDRESS]
        if system is System.WINDOWS:
            remedies.append(_UNBLOCK[system])
    yield Diagnosis(Severity.NOTE, Phrase("No table is announced here."), tuple(remedies))


def _fault(check: MulticastCheck, system: System) -> Diagnosis | None:
    name, remedy = check.interface.name, _UNBLOCK[system]
    if check.start_error:
        text = Phrase("mDNS cannot start ({cause}).", cause=cause_of(check.start_error))
        remedy = Phrase(
            "Another program may hold UDP port 5353. "
            "If it is Avahi, set disallow-other-stacks=no in avahi-daemon.conf."
        )
    elif check.send_error:
        cause = cause_of(check.send_error)
        text = Phrase("Multicast cannot be sent on {name} ({cause}).", name=name, cause=cause)
    elif not check.heard_itself:
        text = Phrase("Multicast is sent on {name}, but none comes in.", name=name)
    else:
        return None
    return Diagnosis(Severity.BAD, text, (remedy, _BY_ADDRESS))


def judge_table(
    outcome: Listing | Unreachable, interfaces: Interfaces, system: System
) -> Diagnosis:
    if isinstance(outcome, Listing):
        table, address = outcome.table, str(outcome.address)
        text = Phrase("The table {table} answers at {address}.", table=table, address=address)
        return Diagnosis(Severity.GOOD, text)
    address = str(outcome.address)
    blocked = Phrase("No connection can be made to {address}.", address=address)
    match outcome.failure:
        case Failure.NO_ROUTE | Failure.SILENCE if interfaces.is_elsewhere(outcome.address.host):
            text = Phrase(
                "{address} is on another network than this machine, which is on {network}.",
                address=address,
                network=str(interfaces.ranked[0].address.network),
            )
            return Diagnosis(Severity.BAD, text, (_SAME_NETWORK,))
        case Failure.NO_ROUTE if system is System.MACOS:
            return Diagnosis(Severity.BAD, blocked, (_UNBLOCK[system], _ISOLATION))
        case Failure.NO_ROUTE | Failure.SILENCE:
            return Diagnosis(Severity.BAD, blocked, (_THEIR_FIREWALL, _ISOLATION))
        case Failure.CLOSED_PORT:
            return Diagnosis(Severity.BAD, outcome.reason, (_THEIR_FIREWALL,))
        case _:
            return Diagnosis(Severity.BAD, outcome.reason)
