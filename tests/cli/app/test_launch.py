import time

import pytest

from cli.app.launch import Launcher
from cli.args.arguments import Misuse, Options
from cli.config.saved_rules import last_rules, remember_last_rules
from daifugo import Rules
from net.api.intents import Quit
from net.api.news import Dealt
from net.protocol.settings import rules_of
from net.storage.home import Home

PARTY = Rules.preset("party")


@pytest.fixture
def person(monkeypatch):
    monkeypatch.setattr(Launcher, "attended", True)


def rules_for(home, **options):
    return rules_of(Launcher(Options(home=home, name="Uo", **options)).settings().rules)


async def deal_once(home, **options):
    session = await Launcher(Options(home=home, name="Uo", level="easy", **options)).solo()
    session.subscribe(
        lambda news: any(isinstance(it, Dealt) for it in news) and session.act(Quit())
    )
    await session.run()


async def test_a_person_s_next_table_has_the_last_rules_played(home, person):
    await deal_once(home, rules="classic")
    assert rules_for(home) == Rules.preset("classic")
    assert rules_for(home, rules="finnish") == Rules()
    assert rules_for(home, rule=("jokers=1",)) == Rules(jokers=1)


async def test_a_script_neither_takes_nor_leaves_the_last_rules_or_auto_pass(home):
    remember_last_rules(home, PARTY)
    Launcher(Options(home=home)).remember(auto_pass=True)
    await deal_once(home, rules="classic")
    assert (rules_for(home), last_rules(home)) == (Rules(), PARTY)
    assert not Launcher(Options(home=home)).auto_pass
    assert Launcher(Options(home=home, auto_pass=True)).auto_pass


async def test_the_latest_match_is_listed_first_though_the_clock_was_set_back(home, monkeypatch):
    await deal_once(home, rules="classic")
    last_week = time.time() - 7 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: last_week)
    await deal_once(home, rules="finnish")
    latest, earlier = Home(home).history().matches
    assert latest.when < earlier.when and rules_of(latest.settings.rules) == Rules()


def test_newcomers_knock_at_a_person_s_table_and_not_at_a_script_s(home, monkeypatch):
    assert not Launcher(Options(home=home)).settings().attended
    monkeypatch.setattr(Launcher, "attended", True)
    assert Launcher(Options(home=home)).settings().attended


@pytest.mark.parametrize(("option", "most"), [("bots", 6), ("start_at", 7)])
def test_the_number_of_seats_follows_the_number_of_decks(home, option, most):
    def settings(count, *rule):
        return Launcher(Options(home=home, rule=rule, **{option: count})).settings()

    assert getattr(settings(most), option) == most
    assert getattr(settings(most + 5, "decks=2"), option) == most + 5
    with pytest.raises(Misuse, match=r"8 seats.*decks=2"):
        settings(most + 1)


def test_a_new_name_is_remembered_unless_it_is_a_guest_s_or_another_player_s(home, person):
    Launcher(Options(home=home)).remember(name="Uo")
    guest, owner = Launcher(Options(home=home, name="Kyo")), Launcher(Options(home=home))
    for launcher in (guest, owner):
        launcher.renamed("Kyo", "Kitty")
    assert (guest.name, owner.name, Launcher(Options(home=home)).name) == ("Kitty", "Uo", "Uo")
    owner.renamed("Uo", "Arisa")
    assert Launcher(Options(home=home)).name == "Arisa"
