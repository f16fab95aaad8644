from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cli import i18n
from cli.client.choices import choices, playable
from cli.client.parsing.picking import move_for, text_for
from cli.i18n import ENGLISH, Style
from daifugo import Bomb, Game, Lineup, Pass, Play, Rules, Suit
from daifugo.cards import parse_cards
from daifugo.errors import Refusal
from net.api.intents import MakeMove
from tests.cli.client.positions import (
    NAMES,
    completions,
    facing,
    lobby,
    preview,
    random_round,
    snapshot_of,
    understand,
)

HAND = "5D 6D 7S 7H 7D 8S 10S 10H 10D JC QD KC AS JK"


def meant(text, snapshot):
    intent = understand(text, snapshot)
    assert intent.decision == snapshot.decision
    return str(intent.move)


def refusal(text, snapshot):
    with pytest.raises(Refusal) as caught:
        understand(text, snapshot)
    return ENGLISH.say(caught.value.reason)


SPELLINGS = {
    "7S 7H": "7s,7h|7S7H|s7 h7|♠7♥7|7 s 7 h|7sh|7s-7h|7♠️ 7♥️|♠ 7 ♥ 7|7s ♥7|♠7 7h|play 7s 7h"
    "|7 of spades and 7 of hearts|スペードの7、ハートの7|pata 7, hertta 7",
    "7S 7D": "7 7|77|7,7|7-7|７　７|７７",
    "10S 10H 10D": "10 10 10|ttt|101010|T t T|１０ １０ １０|10s10h10d",
    "QD": "qd|Q♦|♦Q|dq|q|queen of diamonds|ruutu rouva|ruutukuningatar|ダイヤのQ|ｑｄ|qを出す",
    "JC": "j|jack",
    "JK": "jk|joker|JOKER|jokeri|ジョーカー|じょーかー",
    "JC JK": "j jk|jjk|jk j|jkj",
    "KC JK": "k jk|jkk",
    "JK=QD": "jk=qd|joker = q♦|jk=♦q|JK=QD",
    "JK=9": "jk=9|joker as 9|jokeri (9)|ジョーカー（9）",
    "AS JK": "joker as|jk a",
    "8S JK=8D": "8s jk=8d|jk=8d 8s|♠8 jk=8d",
}


@pytest.mark.parametrize("move", SPELLINGS)
def test_every_spelling_means_its_move(move):
    spellings = SPELLINGS[move].split("|")
    assert {text: meant(text, facing("", HAND)) for text in spellings} == dict.fromkeys(
        spellings, move
    )


@pytest.mark.parametrize("text", ["p", "pass", "PASS", " Pass. ", "ｐ", "ohi", "パス", "ぱす"])
def test_passing(text):
    assert meant(text, facing("4C", HAND)) == "pass"


@pytest.mark.parametrize("text", ["qd bind", "q bind", "qdb", "bind qd", "q sido", "♦Q縛り"])
def test_binding(text):
    assert meant(text, facing("JD", "QS QD KS")) == "QD bind"


def test_binding_one_suit_of_two():
    assert meant("55 bind d", facing("3D 3H", "5D 5H 9S")) == "5H 5D bind D"


@pytest.mark.parametrize(
    "text", ["5-7d", "5d 6d 7d", "5d-7d", "♦5-7", "5-7", "7-5d", "567", "567d", "5-6-7", "５〜７♦"]
)
def test_runs(text):
    assert meant(text, facing("", HAND, "federation")) == "5D 6D 7D"


def test_a_joker_fills_a_span_or_else_extends_it():
    assert meant("5-7d jk", facing("", "5D 7D JK 9S", "federation")) == "5D 7D JK=6D"
    assert meant("5-7d jk", facing("", "5D 6D JK 9S", "federation")) == "5D 6D JK=7D"
    assert meant("5-7d jk", facing("", HAND, "federation")) == "5D 6D 7D JK"


@pytest.mark.parametrize(
    ("text", "snapshot", "move"),
    [
        ("7", facing("", "5D 6D 7D 7S", "federation"), "7S"),  # keeps the run
        ("3", facing("", "3S 3H 9S", "classic"), "3H"),  # keeps the answer to a joker
        ("9", facing("4H", "9S 9H KS"), "9H"),  # could bind
        ("99 bind", facing("4H 4C", "9S 9H 9C KS"), "9H 9C bind"),  # binds all it can
        ("9", facing("4H", "9S 9H KH", "federation"), "9H"),  # binds, and can follow
        ("9", facing("4H", "9S 9H KS", "federation"), "9S"),  # could not follow its own bind
        ("jk bind", facing("QD", "JK 4S"), "JK=KD bind"),
    ],
)
def test_suits_are_picked_with_care(text, snapshot, move):
    assert meant(text, snapshot) == move


def test_suits_left_out_obey_a_bind():
    game = Game(Rules(), ["JD 3S", "QD 4S", "KS KH KD", "5S"])
    game.play("JD")
    game.play("QD bind")
    assert meant("k", snapshot_of(game)) == "KD"
    assert refusal("ks", snapshot_of(game)).startswith("The pile is bound: your play needs ♦.")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("9", "You have no 9."),
        ("7c", "You do not hold 7♣."),
        ("8 8", "Type jk to add a joker."),
        ("7 7", "Play a rank above 9, or pass. You could type 10"),
        ("10", "Play at least 2 of a rank"),
        ("10 j", "must all be of one rank"),
        ("give 5", "nothing to hand over"),
        ("pss", "Did you mean pass?"),
        ("xyzzy", "'xyzzy' is not a card or a command"),
        ("もどる", "'もどる' is not a card"),
        ("つづけるよ", "Did you mean carry on?"),
        ("12", "J, Q, K, A and 2"),
        ("d", "A suit needs its rank"),
        ("jk=", "Name a joker like"),
        ("bind", "Name the cards too"),
        ("tt bind 7", "After bind, name only suits"),
        ("7" * 5000, "too long"),
        ("", "Type help"),
    ],
    ids=lambda value: value[:12],
)
def test_a_refusal_says_why_and_what_would_work(text, said):
    assert said in refusal(text, facing("9H 9C", HAND))


def test_a_hand_that_cannot_answer_is_told_to_pass():
    assert refusal("4", facing("AS", "4H 5H")).endswith("type pass.")


def test_a_move_out_of_turn_is_refused_but_its_cards_are_shown():
    waiting = snapshot_of(Game(Rules(), ["4S", "7H 9C", "5S", "6S"]), seat=1)
    assert refusal("7", waiting) == "It is not your turn. Wait for Tohru."
    shown = preview("7", waiting)
    assert (shown.ok, shown.move.cards) == (False, parse_cards("7H"))
    assert "start" in refusal("7", lobby())


def test_giving_needs_no_verb_and_a_forced_gift_no_card():
    rules, names = Rules(), NAMES[:4]
    game = Game.deal(Lineup.draw_up(rules, names, names, names), rules.deck[::-1])
    best = f"give {game.hands[game.turn][-1]}"
    assert meant("give", snapshot_of(game)) == best
    assert "You must give your highest" in refusal("give 5", snapshot_of(game))
    while game.round.debts[0].forced:
        game.play(game.legal_moves()[0])
    worst = f"give {game.hands[game.turn][0]}"
    for text in ("give 3", "3", "give3", "anna 3", "3を渡す"):
        assert meant(text, snapshot_of(game)) == worst


def test_discarding():
    game = Game(Rules(ten_discard=True), ["10S 4H 5H", "6S", "7S", "8S"])
    game.play("10S")
    typed = [meant(text, snapshot_of(game)) for text in ("discard 4", "4", "p")]
    assert typed == ["discard 4H", "discard 4H", "pass"]


def test_the_preview_warns_of_a_forbidden_finish():
    assert "go out on a 2" in ENGLISH.say(preview("2", facing("", "2S", "federation")).warnings[0])
    assert preview("2", facing("", "2S", "classic")).warnings == ()
    assert "keep only 2♠" in ENGLISH.say(preview("4", facing("", "4H 2S", "federation")).notes[0])


def test_the_preview_offers_a_bind_and_foretells_a_revolution():
    shown = preview("q", facing("JD", "QS QD KS"))
    assert (ENGLISH.say(shown.text), shown.bindable) == ("Play Q♦", {Suit.DIAMONDS})
    assert ENGLISH.say(preview("q bind", facing("JD", "QS QD KS")).text) == "Play Q♦ and bind ♦"
    assert "revolution" in ENGLISH.say(preview("777 jk", facing("", HAND)).notes[0])


def test_completions_continue_a_move():
    assert completions("q", facing("JD", "QD KS"), ENGLISH) == ["qd", "q bind", "quit"]
    assert "7 7 7" in completions("7 ", facing("", HAND), ENGLISH)


def test_the_list_for_tab_is_short_and_weakest_first():
    view = facing("6H 6C", HAND).view
    assert [" ".join(str(card.rank) for card in move.cards) for move in choices(view)] == [
        *("7 7", "7 7 7", "10 10", "10 10 10", "7 7 7 JK", "8 JK", "10 10 10 JK"),
        *("J JK", "Q JK", "K JK", "A JK", ""),
    ]


@pytest.mark.parametrize("seed", range(12))
def test_any_legal_move_can_be_typed_picked_and_read_back(seed):
    rng = Random(seed)
    for game in random_round(seed):
        if game.over:
            break
        snapshot, legal = snapshot_of(game), game.legal_moves()
        view = snapshot.view
        for move in rng.sample(legal, min(len(legal), 12)):
            assert understand(str(move), snapshot) == MakeMove(move, snapshot.decision)
        move = rng.choice(legal)
        if move.cards:
            picked = move_for(move.cards, view)
            assert picked.cards == move.cards
            assert preview(text_for(move.cards), snapshot).move == picked
            ranks = [card.rank for card in move.cards]
            loose = understand(" ".join(map(str, ranks)), snapshot).move
            assert [card.rank for card in loose.cards] == ranks
            view.preview(loose)
        if isinstance(move, Play):
            voice = i18n.Voice(rng.choice(list(i18n.LANGUAGES)), rng.choice(list(Style)))
            assert understand(voice.show(move), snapshot).move == replace(move, bind=None)
        offered = choices(view)
        assert 0 < len(set(offered)) == len(offered) <= 45
        assert set(offered) <= set(legal)
        assert (offered == [Pass()]) == (legal == [Pass()])
        bombed = {rank for move in legal if isinstance(move, Bomb) for rank in move.ranks}
        by_rank = {card for card in view.hand if card.rank in bombed}
        assert playable(view) == {card for move in legal for card in move.cards} | by_rank


PIECES = st.sampled_from([*"23456789tjqkashdc♠♦=-, \x1b{}", "10", "jk", "bind", "give", "rule "])
TABLES = st.sampled_from([facing("", HAND, "federation"), facing("4D", HAND), lobby()])


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(PIECES, max_size=9).map("".join) | st.text(max_size=12), TABLES)
def test_any_text_is_understood_or_refused_as_the_preview_said(text, snapshot):
    shown = preview(text, snapshot)
    completions(text, snapshot, ENGLISH)
    try:
        intent = understand(text, snapshot)
    except Refusal as refused:
        assert shown is None or (shown.ok, shown.text) == (False, refused.reason)
        assert ENGLISH.say(refused.reason).isprintable()
    else:
        assert shown.ok
        if isinstance(intent, MakeMove):
            assert shown.move == intent.move
            snapshot.view.preview(intent.move)


def bombing():
    game = Game(Rules.preset("party"), ["QS QH 4C 4D 9S JK", "5S 6S", "7S"])
    game.play("QS QH")
    return snapshot_of(game)


@pytest.mark.parametrize("text", ["bomb 5 k", "5 K", "k5", "bomb king five", "5s 5h k", "５、Ｋ"])
def test_a_bomb_names_ranks_that_need_not_be_held(text):
    assert meant(text, bombing()) == "bomb 5 K"


def test_a_bomb_is_picked_by_cards_or_from_a_short_list_and_spares_jokers():
    view = bombing().view
    assert str(move_for(parse_cards("4C 4D 9S"), view)) == "bomb 4 9"
    assert playable(view) == set(parse_cards("4C 4D 9S"))
    assert [*map(str, choices(view))][:3] == ["bomb 4 9", "bomb 3", "bomb 4"]
    assert "Jokers are safe" in refusal("bomb jk", bombing())
    assert "up to 2 ranks" in refusal("3 4 5", bombing())


def test_a_joker_is_offered_where_it_makes_up_a_rows_number():
    offered = [*map(str, choices(facing("4S", "3H 3D JK 9S", "party").view))]
    assert "3H 3D JK" in offered


@pytest.mark.parametrize(
    ("text", "move"),
    [("ruutuakka", "QD"), ("ristisolttu", "JC"), ("patakasi", "8S"), ("ttt", "10S 10H 10D")],
)
def test_finnish_card_names_are_cards(text, move):
    assert meant(text, facing("", HAND)) == move


@pytest.mark.parametrize("word", ["takka", "data", "that", "attack", "kakka"])
def test_a_word_that_is_made_of_card_letters_is_no_move(word):
    assert "is not a card or a command" in refusal(word, facing("", HAND))


@pytest.mark.parametrize(
    ("text", "move"),
    [("7s 7s", "7S 7S"), ("7ss", "7S 7S"), ("777", "7S 7S 7H"), ("7s", "7S")],
)
def test_twins_are_typed_like_any_cards(text, move):
    assert meant(text, facing("", "7S 7S 7H 9S 9S", decks=2)) == move
