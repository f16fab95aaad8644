"""What keeps the launch quick. The time itself is for `benchmarks.launch`."""

import subprocess
import sys

HOME_SCREEN = "import sys, cli.main, cli.commands.home, cli.screen.entry; print(*sys.modules)"


def test_the_home_screen_waits_for_no_engine_node_or_mdns():
    run = subprocess.run([sys.executable, "-c", HOME_SCREEN], capture_output=True, check=True)
    loaded = set(run.stdout.decode().split())
    assert "cli.screen.home" in loaded
    assert not loaded & {"daifugo.events", "daifugo.bots", "net.node", "zeroconf"}
