"""`daifugo resume`: go on with a match that was kept or cut off, or show a finished one's end."""

from cli.app.matches import stored_match
from cli.args.arguments import Options
from cli.config.settings import home_folder
from cli.frontends.selection import play
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.storage.home import Home


def run(options: Options) -> int:
    match = stored_match(options, resumable=True)
    if match.state == "aside":
        reason = Phrase(
            "Those rounds were played apart from their match. To see them: daifugo replay {id}",
            id=match.id,
        )
        raise Refusal(reason)
    if match.superseded:
        games = Home(home_folder(options)).history().matches
        latest = next(it for it in games if it.match == match.match and not it.superseded)
        reason = Phrase(
            "That match is over, and its table went on to a rematch. To go on with that: daifugo"
            " resume {id}",
            id=latest.id,
        )
        raise Refusal(reason)
    return play(options, lambda launcher: launcher.resume(match))
