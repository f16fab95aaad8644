"""The page's own few words, and which language a browser asks for."""

from cli.i18n import LANGUAGES, Voice
from daifugo.phrase import Phrase

_WORDS = {
    "name": Phrase("Name"),
    "code": Phrase("Code"),
    "join": Phrase("Join"),
    "typeTheCode": Phrase("Type the code that the computer shows, and your name."),
    "language": Phrase("Language"),
    "reconnecting": Phrase("Reconnecting. Your seat is kept."),
    "players": Phrase("Players"),
    "hand": Phrase("Your hand"),
    "ranks": Phrase("Ranks to bomb"),
    "chat": Phrase("Chat"),
    "message": Phrase("Message"),
    "send": Phrase("Send"),
    "menu": Phrase("Menu"),
    "sound": Phrase("Sound"),
    "rules": Phrase("Rules"),
    "close": Phrase("Close"),
    "cancel": Phrase("Cancel"),
    "ok": Phrase("OK"),
}


def voice_for(accept_language: str) -> Voice:
    """A browser lists its languages with the most wanted first."""
    tags = (entry.partition(";")[0].strip().lower() for entry in accept_language.split(","))
    codes = (tag.partition("-")[0] for tag in tags)
    return Voice(next((code for code in codes if code in LANGUAGES), "en"))


def words_json(voice: Voice) -> dict[str, object]:
    words = {key: voice.say(phrase) for key, phrase in _WORDS.items()}
    return {"language": voice.language, "languages": dict(LANGUAGES), "words": words}
