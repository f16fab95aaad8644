"""The contest client keeps in step with a server, and says so when the server is at fault."""

import io
import json
import socket
import struct
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from random import Random

import pytest

from cli.main import main
from cli.uecda.connection import ServerConnection, ServerFault
from cli.uecda.contest import play_contest
from daifugo import Bot
from daifugo.bots.loading import load_bot
from tests.cli.uecda.server import Server
from tests.daifugo.bots.rounds import after_polls


def match(choose, games, seed=1, tap=lambda link: link):
    ours, theirs = socket.socketpair()
    server = Server(theirs, games, seed)

    def serve():
        with theirs, server.reader:
            server.run()

    with ThreadPoolExecutor() as pool, closing(ServerConnection(tap(ours))) as connection:
        serving = pool.submit(serve)
        result = play_contest(connection, connection.greet("someone long"), choose)
    serving.result()
    return server, result


def test_whatever_our_rules_allow_the_server_accepts():
    rng = Random(1)
    server, result = match(lambda view: rng.choice(view.legal_moves()), 40)
    assert (result.games, result.places, server.name) == (40, server.places, "someone l")
    assert result.refused == server.seen["refused"] == 0
    assert all(server.seen[it] >= 3 for it in ("beyond", "gift", "lead passed", "own joker"))


@pytest.mark.parametrize("level", ["beginner", "easy", "normal", "hard"])
def test_every_level_plays_there(level):
    server, result = match(lambda view: Bot(level, 1, after_polls(2)).choose(view), 4, seed=2)
    assert result.places == server.places and server.seen["refused"] == 0


class Recording:
    """A link that keeps what it reads, or that plays such bytes back."""

    def __init__(self, link=None, played=b""):
        self.link, self.heard = link, bytearray()
        self.reader = link.makefile("rb") if link else io.BytesIO(played)

    def makefile(self, mode):
        return self

    def read(self, size):
        self.heard += (data := self.reader.read(size))
        return data

    def sendall(self, data):
        return self.link and self.link.sendall(data)

    def settimeout(self, seconds):
        pass

    def close(self):
        self.reader.close()
        return self.link and self.link.close()


def play_back(heard):
    connection = ServerConnection(Recording(played=bytes(heard)))
    return play_contest(connection, connection.greet("x"), load_bot("easy"))


@pytest.fixture(scope="module")
def heard():
    links = []
    match(load_bot("easy"), 2, tap=lambda link: links.append(Recording(link)) or links[0])
    return links[0].heard


@pytest.mark.parametrize("size", [0, 3, 4, 300, 5000, -1])
def test_a_server_that_hangs_up_is_reported(heard, size):
    with pytest.raises(ServerFault, match="hung up before the match was over"):
        play_back(heard[:size])


def test_nonsense_anywhere_is_reported_or_does_no_harm(heard):
    rng, reported = Random(1), 0
    meaningful = [at for at in range(0, len(heard), 4) if heard[at + 3]]
    for _ in range(60):
        changed = bytearray(heard)
        at = rng.choice(meaningful) if rng.random() < 0.7 else 4 * rng.randrange(len(heard) // 4)
        changed[at : at + 4] = struct.pack(">i", rng.choice((0, 1, 2, 3, 4, 7, 12, -1, 2**30)))
        try:
            play_back(changed)
        except ServerFault:
            reported += 1
    assert reported > 20


@contextmanager
def listening(serve):
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        listener.settimeout(60)

        def accept():
            with listener.accept()[0] as link:
                link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                serve(link)

        serving = pool.submit(accept)
        yield f"127.0.0.1:{listener.getsockname()[1]}"
        serving.result()


def test_the_command_names_a_bot_that_fails_and_plays_the_match_out(tmp_path, monkeypatch, capsys):
    (tmp_path / "contest_bot.py").write_text("def bad(view):\n    print('hm')\n    return 'JK JK'")
    monkeypatch.syspath_prepend(tmp_path)
    with listening(lambda link: Server(link, 2).run()) as address:
        flags = ["--bot", "contest_bot:bad", "--json", "--home", str(tmp_path)]
        assert main(["uecda", address, *flags]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out).items() >= {"bot": "contest_bot:bad", "games": 2, "refused": 0}.items()
    assert err.count("The bot contest_bot:bad made the illegal move 'JK JK'") == 1


def test_the_command_says_that_a_web_server_is_no_contest_server(tmp_path, capsys):
    def serve(link):
        link.makefile("rb").read(480)
        link.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")

    with listening(serve) as address:
        assert main(["uecda", address, "--home", str(tmp_path)]) == 1
    assert "Check that it is a UECda server" in capsys.readouterr().err


def test_the_command_says_when_nothing_listens(tmp_path, capsys):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        assert main(["uecda", address, "--home", str(tmp_path)]) == 1
    assert f"No UECda server answers at {address}" in capsys.readouterr().err
