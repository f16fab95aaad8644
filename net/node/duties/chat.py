"""Chat, nudges and other remarks. They go straight from node to node, and not by the log."""

from collections import defaultdict, deque

from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.api.news import News, Notice, Nudged, PhoneChanged, Said, TookHint
from net.node.effects import Effects
from net.node.replication.situation import Situation
from net.protocol.messages import Bell, Chat, ChatMessage, HintTaken, PhoneReplaced
from net.table.membership import ONLY_WATCHING
from net.table.state import Table
from net.wire.identity import NodeKey, Who
from net.wire.names import CHAT_LENGTH, as_text

LINES_A_SECOND = 5


class ChatRoom:
    """This node's people and each peer's are held to the same limits."""

    def __init__(self) -> None:
        self._said_at: defaultdict[object, deque[float]]
        self._said_at = defaultdict(lambda: deque(maxlen=LINES_A_SECOND))

    def send(self, at: Situation, message: ChatMessage, effects: Effects) -> None:
        """Raises `Refusal`."""
        table, news = at.table, self.hear(at, at.me, message)
        message = Chat(message.guest, news.text) if isinstance(news, Said) else message
        listeners = (it for it in at.links if it in table.machines and table.lets_in(it))
        effects.sends += [(peer, message) for peer in listeners]
        effects.tell(news)

    def hear(self, at: Situation, node: NodeKey, message: ChatMessage) -> News:
        """What a remark by one of the table's people says, fit to show. Raises `Refusal`."""
        sender = Who(node, message.guest)
        news = _news_of(at.table, sender, message)
        for key in [key for key, times in self._said_at.items() if at.now - times[-1] > 1]:
            del self._said_at[key]
        # Each kind has a limit of its own, so that no chatter can drown the word of a hint.
        said_at = self._said_at[sender, type(message)]
        if len(said_at) == LINES_A_SECOND and at.now - said_at[0] < 1:
            raise Refusal(Phrase("That is too much chat at once. Wait a second."))
        said_at.append(at.now)
        return news


def _news_of(table: Table, sender: Who, message: ChatMessage) -> News:
    by = table.people[sender].name
    match message:
        case Chat(text=text):
            return Said(by, _checked(text))
        case HintTaken():
            return TookHint(by)
        case PhoneReplaced():
            return PhoneChanged(by)
    target = Who(*message.target)
    if not table.has_a_say(sender):
        raise Refusal(ONLY_WATCHING)
    if not table.is_present(target) or target == sender:
        raise Refusal(Phrase("They have gone already."))
    name = table.people[target].name
    if isinstance(message, Bell):
        return Nudged(by, name)
    if message.wait:
        return Notice(Phrase("{by} asks to wait for {name}: five more minutes.", by=by, name=name))
    return Notice(Phrase("{by} asks to go on without {name}.", by=by, name=name))


def _checked(text: str) -> str:
    text = as_text(text).strip()
    if not text:
        raise Refusal(Phrase("Type something to say, as in: say hello"))
    if len(text) > CHAT_LENGTH:
        reason = Phrase("A line of chat has room for {n} characters. Shorten it.", n=CHAT_LENGTH)
        raise Refusal(reason)
    return text
