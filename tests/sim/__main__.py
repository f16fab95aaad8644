"""Run many seeds: `python -m tests.sim 0 10000`, or one again: `python -m tests.sim 417`."""

import argparse
import gc
import sys
import time
import traceback
from collections import Counter
from contextlib import suppress

from tests.sim.storm import THEMES, Storm

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("first", type=int)
parser.add_argument("end", type=int, nargs="?", help="the seed after the last")
parser.add_argument("--real", action="store_true", help="use the real curve, proofs and signatures")
parser.add_argument("--theme", choices=THEMES, help="give every storm this theme")
options = parser.parse_args()

seeds = range(options.first, options.end or options.first + 1)
gc.set_threshold(100_000)
tally, failed, seconds = Counter(), [], Counter()
with suppress(KeyboardInterrupt):  # Ctrl-C still gives the tally so far.
    for seed in seeds:
        start = time.process_time()
        try:
            tally += Storm(seed, options.theme, real_curve=options.real).play()
        except Exception:
            failed.append(seed)
            print(f"seed {seed} failed: {traceback.format_exc(limit=-3)}", flush=True)
        seconds[seed] = time.process_time() - start
        if len(seconds) % 100 == 0:
            print(f"{len(seconds):,} seeds, {seconds.total():.0f} s", file=sys.stderr)
for name, count in sorted(tally.items()):
    print(f"{count:>10,}  {name}")
print("slowest:", ", ".join(f"{seed} ({took:.1f} s)" for seed, took in seconds.most_common(3)))
print(f"{len(seconds):,} seeds in {seconds.total():.0f} s of CPU; failed: {failed or 'none'}")
sys.exit(bool(failed) or len(seconds) < len(seeds))
