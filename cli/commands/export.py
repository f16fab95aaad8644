"""`daifugo export`: a match's record, to verify or replay, or with `--format` its results."""

import json
import os
import sys
from pathlib import Path

from cli.app import results_file
from cli.app.verifying import counting, match_to_read
from cli.args.arguments import Options
from cli.args.usage import SEPARATORS
from cli.i18n import Voice
from daifugo.phrase import Phrase
from net.api.summary import Summary
from net.records.file_format import pack_record
from net.records.verification import without_open_rounds
from net.storage.home import Home
from net.storage.record_files import check_free, write_record
from net.wire.names import as_text


def run(options: Options) -> int:
    home, match = match_to_read(options)
    path = Path(os.path.expanduser(options.file or ""))
    if options.format is None:
        _write_record(home, match, path, options.voice)
        done = Phrase(
            "The record of {table} ({id}) is in {path}. Anyone can check it with daifugo verify.",
            table=match.table,
            id=match.id,
            path=path,
        )
    elif options.file in (None, "-"):
        sys.stdout.buffer.write(_results(home, match, options).encode())
        return 0
    else:
        results_file.write_results(path, _results(home, match, options), options.format)
        done = Phrase(
            "The results of {table} ({id}) are in {path}.",
            table=match.table,
            id=match.id,
            path=path,
        )
    written = {"match": match.id, "table": match.table, "file": str(path)}
    print(json.dumps(written) if options.json else as_text(options.voice.say(done)))
    return 0


def _write_record(home: Home, match: Summary, path: Path, voice: Voice) -> None:
    check_free(path)
    exporter = home.profile(match.me, match.match).identity()
    with counting(voice) as progress:
        logs = without_open_rounds(home.logs(match), progress, match.game)
    write_record(path, pack_record(exporter, logs))


def _results(home: Home, match: Summary, options: Options) -> str:
    with counting(options.voice) as progress, home.excerpts(match, progress) as excerpts:
        played = excerpts.scoresheet(match.game)
    if options.format == "json":
        return results_file.as_json(played, match.id)
    separator = options.separator or results_file.usual_separator(options.voice.language)
    return results_file.as_csv(played, SEPARATORS[separator])
