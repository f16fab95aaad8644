"""`daifugo export`: write a match's record, for anyone to verify or replay."""

import json
import os
from pathlib import Path

from cli.arguments import Options
from cli.i18n import say
from cli.matches import stored_match
from cli.reviewing import counting
from cli.settings import home_folder
from daifugo.phrase import Phrase
from net.home import Home
from net.record import without_open_rounds
from net.recordfile import check_free, pack_record, write_record
from net.storefile import read_logs


def run(options: Options) -> int:
    home, match = Home(home_folder(options)), stored_match(options)
    path = Path(os.path.expanduser(options.file or ""))
    check_free(path)
    exporter = home.locker(match.me).identity()
    with counting() as progress:
        logs = without_open_rounds(read_logs(home.store_path(match)), progress)
    write_record(path, pack_record(exporter, logs))
    if options.json:
        print(json.dumps({"match": match.id, "table": match.table, "file": str(path)}))
    else:
        done = Phrase(
            "The record of {table} ({id}) is in {path}. Anyone can check it with daifugo verify.",
            table=match.table,
            id=match.id,
            path=path,
        )
        print(say(done))
    return 0
