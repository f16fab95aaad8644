from cli.client.honours import honours
from cli.client.wording.ending import final_standings, winners_line
from net.api.snapshot import Result


def awarded(*orders):
    results = [
        Result(number, tuple(order), tuple(order), {}, {}, {}, b"")
        for number, order in enumerate(orders, 1)
    ]
    return {str(title): ("".join(names), str(detail)) for title, names, detail in honours(results)}


def test_each_honour_goes_to_whoever_did_it_most():
    assert awarded("ABCD", "ABCD", "DBAC", "ACBD") == {
        "Most often in the armchair": ("A", "First in 3 rounds"),
        "Longest winning streak": ("A", "First 2 times in a row"),
        "Biggest comeback": ("D", "Up 3 places in one round"),
        "Always the runner-up": ("B", "Second in 3 rounds"),
        "Friend of the cactus": ("D", "Last in 3 rounds"),
    }


def test_one_round_earns_no_honour_and_a_newcomer_makes_no_comeback():
    assert awarded() == awarded("ABCD") == awarded("ABCD", "EABC") == {}


def test_two_may_share_an_honour_but_not_three():
    title = "Most often in the armchair"
    assert awarded(*["ABCD", "BACD"] * 2)[title][0] == "AB"
    assert title not in awarded(*["ABCD", "BACD", "CABD"] * 2)


def test_equal_scores_share_a_place_and_the_win():
    assert [str(line)[:11] for line in final_standings({"Uo": 1, "Kyo": 4, "Aki": 4})] == [
        "Place 1: Ky",
        "Place 1: Ak",
        "Place 3: Uo",
    ]
    assert "Kyo, Aki" in str(winners_line(("Kyo", "Aki"), "Kyo"))
