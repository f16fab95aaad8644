"""Where the `daifugo` command starts. Nothing is imported until Ctrl-C can be caught."""

import gc
import sys


def launch() -> int:
    gc.set_threshold(50_000)  # Launching makes much that lives long, and hardly any cycles.
    try:
        from cli.main import main

        return main()
    except KeyboardInterrupt:
        return 1


if __name__ == "__main__":
    sys.exit(launch())
