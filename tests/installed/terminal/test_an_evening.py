"""Three installed programs, each in its own terminal, from the lobby to the season's table."""

import re

OPTIONS = ("--pace", "0", "--level", "easy")
MY_TURN = re.compile(r"Enter (Play|Give|Pass)")
TOHRU_MOVED = re.compile(r"Tohru plays|Tohru .*▮ +passed")
"""A screen of this size shows a pass beside the player's cards, and leaves it out of the feed."""


def meet(start):
    uo = start("new", "--name", "Uo", "--table", "Kitchen", *OPTIONS, home="uo")
    uo.see("daifugo join Kitchen")
    address = re.search(r"daifugo join (127\S+)", uo.text)[1]
    guests = [
        start("join", address, "--name", name, *OPTIONS, home=name) for name in ("Kyo", "Tohru")
    ]
    for guest in guests:
        guest.see("Waiting for Uo to start")
    return uo, *guests


def agree(program, line):
    program.enter(line)
    program.see("Type yes and press Enter")
    program.enter("yes")


def play_out_the_round(watcher, players):
    """Each of the players makes the first move that Tab offers."""

    def in_turn():
        return next((player for player in players if MY_TURN.search(player.lines[-3])), None)

    def drafted(program):
        return program.lines[-3][3] != " "

    while True:
        watcher.until(lambda: in_turn() or "Results of round" in watcher.text, "a turn")
        if (player := in_turn()) is None:
            return
        player.press("tab")
        player.until(lambda: drafted(player))
        player.press("enter")
        player.until(lambda: not drafted(player))


def test_an_evening(start, short_deck):
    uo, kyo, tohru = everyone = meet(start)

    # The lobby: talk does no harm, and rules are saved and chosen again by name.
    uo.enter("everyone ready?")
    tohru.see("Uo says: everyone ready?")
    tohru.press("enter", "enter")
    uo.enter("rule president")
    kyo.see("resident")
    kyo.enter("save rules friday")
    kyo.see("friday")
    uo.see("resident")
    uo.enter("save rules ours")
    uo.enter("rule classic")
    kyo.until(lambda: re.search(r"· [Cc]lassic", kyo.text))
    uo.enter("rule ours")
    kyo.until(lambda: re.search(r"· [Pp]resident", kyo.text))
    assert "round 1" not in kyo.text

    # A round of three, in which one steps away.
    uo.press("enter")
    for program in everyone:
        program.until(lambda it=program: re.search("round 1 +✓$", it.lines[0].rstrip()))
    kyo.enter("away")
    kyo.see("A bot plays for you")
    uo.see("bot plays", "bot: ")
    play_out_the_round(uo, (uo, tohru))
    assert all(title in uo.text for title in ("President", "Citizen", "Scum"))
    kyo.see("Results of round 1")
    kyo.press("enter")
    kyo.see("You are back.")
    kyo.enter("replay")
    kyo.see("The cards are dealt.")
    kyo.press("escape")
    kyo.see("Results of round 1")

    # Tohru wanders off. The timer moves for her, and then the others remove her.
    uo.press("enter")
    uo.enter("timer 0.3")
    uo.until(lambda: "round 2" in uo.lines[0] and TOHRU_MOVED.search(uo.text))
    uo.enter("timer off")
    agree(uo, "kick Tohru")
    kyo.see("Uo votes to remove Tohru")
    agree(kyo, "kick Tohru")
    uo.see("Tohru was voted off")
    kyo.enter("away")
    play_out_the_round(uo, (uo,))
    assert tohru.finish() == 0
    assert "Standings" in tohru.printed_after and "the match" not in tohru.printed_after

    # The finish and a rematch.
    agree(uo, "finish")
    for program in (uo, kyo):
        program.see("Final standings")
    kyo.enter("good game all")
    uo.see("Kyo says: good game all")
    kyo.enter("rematch")
    uo.see("Rematch accepted: Kyo. Not yet: Uo.")
    uo.enter("y")
    for program in (uo, kyo):
        program.until(lambda it=program: "round 1" in it.lines[0])
    for program in (kyo, uo):
        program.press("ctrl-c")
        assert program.finish() == 0

    # Next week.
    kyo = start(home="Kyo")
    kyo.click("Season")
    kyo.see("Rounds")
    assert all(re.search(rf"^ \d +{name} +\d", kyo.text, re.M) for name in ("Uo", "Kyo", "Tohru"))
    kyo.press("escape")
    kyo.click("New table")
    kyo.see("Open the table")
    assert re.search(r"Rules +‹ President ›", kyo.text)
