"""The doctor's conclusions, on systems and networks that the network tests cannot make."""

import errno
import sys
from ipaddress import IPv4Interface

import pytest

from cli.commands.doctor import Severity, System, judge_interfaces, judge_survey, judge_table
from net.lan.address import Address
from net.lan.discovery.diagnostics import MdnsSurvey, MulticastCheck
from net.lan.discovery.probe import Failure, Unreachable
from net.lan.interfaces import Interface, Interfaces

WIFI = Interface("en0", IPv4Interface("192.168.1.20/24"))
VPN = Interface("utun3", IPv4Interface("10.8.0.2/32"))
NO_DHCP = Interface("en0", IPv4Interface("169.254.7.7/16"))
LOOPBACK = Interface("lo", IPv4Interface("127.0.0.1/8"))
AT_HOME = Interfaces((WIFI, LOOPBACK))
THERE = Address("192.168.1.21", 4000)
NO_ROUTE = OSError(errno.EHOSTUNREACH, "")


def problems(findings):
    return [finding for finding in findings if finding.severity is Severity.BAD]


def advice(*findings):
    return " ".join(str(remedy) for finding in findings for remedy in finding.remedies)


@pytest.mark.parametrize(
    ("system", "words"),
    [
        (System.LINUX, "ufw"),
        (System.MACOS, "Local Network"),
        (System.WINDOWS, "Private, not Public"),
        (System.WSL, "mirrored"),
    ],
)
def test_blocked_multicast_gets_this_systems_remedy(system, words):
    (problem,) = problems(
        judge_survey(MdnsSurvey([MulticastCheck(WIFI, None, NO_ROUTE)], set(), []), system)
    )
    assert words in advice(problem)
    assert "join HOST:PORT" in advice(problem)


def test_a_vpn_without_multicast_is_no_problem():
    checks = [
        MulticastCheck(WIFI, heard_itself=True),
        MulticastCheck(VPN, None, NO_ROUTE),
        MulticastCheck(LOOPBACK),
    ]
    assert not problems(judge_survey(MdnsSurvey(checks, {"192.168.1.1"}, []), System.MACOS))


@pytest.mark.parametrize(("devices", "isolated"), [(set(), True), ({"192.168.1.1"}, False)])
def test_a_silent_network_suggests_client_isolation(devices, isolated):
    survey = MdnsSurvey([MulticastCheck(WIFI, heard_itself=True)], devices, [])
    assert ("hotspot" in advice(*judge_survey(survey, System.LINUX))) is isolated


def test_having_no_network_is_a_problem_unless_loopback_was_asked_for():
    assert problems(judge_interfaces(Interfaces((LOOPBACK,)), System.LINUX))
    assert not problems(judge_interfaces(Interfaces((LOOPBACK,), "127.0.0.1"), System.LINUX))


def test_addresses_that_no_router_gave_are_remarked_on():
    findings = judge_interfaces(Interfaces((NO_DHCP, VPN, LOOPBACK)), System.LINUX)
    assert "same Wi-Fi" in advice(*findings)


def test_no_route_to_a_table_on_macos_points_to_the_permission():
    unreachable = Unreachable(Failure.NO_ROUTE, THERE)
    assert "Local Network" in advice(judge_table(unreachable, AT_HOME, System.MACOS))
    assert "firewall" in advice(judge_table(unreachable, AT_HOME, System.LINUX))


@pytest.mark.parametrize("failure", Failure)
def test_every_failure_to_reach_a_table_names_its_address(failure):
    finding = judge_table(Unreachable(failure, THERE), AT_HOME, System.WINDOWS)
    assert str(finding.headline).startswith("Problem: ")
    assert str(THERE) in str(finding.headline)


@pytest.mark.parametrize(
    ("variable", "value", "needs_permission"),
    [
        ("TERM_PROGRAM", "Apple_Terminal", False),
        ("__CFBundleIdentifier", "com.apple.Terminal", False),
        ("TERM_PROGRAM", "iTerm.app", True),
    ],
)
def test_apples_terminal_is_not_sent_to_a_permission_that_it_lacks(
    monkeypatch, variable, value, needs_permission
):
    with monkeypatch.context() as mac:
        mac.setattr("platform.release", lambda: "24.0.0")
        mac.setattr("os.environ", {variable: value})
        mac.setattr(sys, "platform", "darwin")
        system = System.this()
    findings = (
        *judge_survey(MdnsSurvey([MulticastCheck(WIFI, None, NO_ROUTE)], set(), []), system),
        judge_table(Unreachable(Failure.NO_ROUTE, THERE), AT_HOME, system),
    )
    assert ("Local Network" in advice(*findings)) is needs_permission


@pytest.mark.parametrize("system", System)
@pytest.mark.parametrize("failure", [Failure.NO_ROUTE, Failure.SILENCE])
def test_a_table_on_another_subnet_is_not_blamed_on_a_firewall(failure, system):
    finding = judge_table(Unreachable(failure, Address("192.168.2.9", 4000)), AT_HOME, system)
    assert "another network" in str(finding.text) and "192.168.1.0/24" in str(finding.text)
    assert "guest network" in advice(finding) and "firewall" not in advice(finding)


def test_a_machine_that_is_given_by_name_is_not_taken_to_be_on_another_subnet():
    unreachable = Unreachable(Failure.SILENCE, Address("uo.local", 4000))
    assert "firewall" in advice(judge_table(unreachable, AT_HOME, System.LINUX))


def test_the_home_folder_is_named(daifugo, home):
    assert f"are kept in {home.resolve()}." in daifugo("doctor").out
