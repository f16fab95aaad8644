"""One person at one table. Every front end hands its input to this, and draws its view.

It does no I/O of its own: the table is a `TableSide`, and the person's files are a `Keeper`.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from cli.client import commands
from cli.client.acts import LEAVE, NAME_THE_RULES, NoMoveNow, SaveRules
from cli.client.choices import choices, playable
from cli.client.circumstances import Circumstances
from cli.client.commands import Instruction, Lookup, TableCommand
from cli.client.draft import Draft, pickable, pile_key
from cli.client.hearing import Heard, heard_from
from cli.client.inputs import (
    Answer,
    Answered,
    Asked,
    CameBack,
    Choose,
    Decline,
    Done,
    Enter,
    Input,
    Invited,
    LookBack,
    Order,
    Pick,
    Refused,
    Reply,
    Scripted,
    Thinking,
    Typed,
    Typing,
)
from cli.client.inviting import InvitePhones, Inviter, StopInviting
from cli.client.parsing.typed_lines import MaybeChat, looks_mistyped, read, split, understand
from cli.client.table_session import Keeper, TableSide
from cli.client.view import Question, TableView
from cli.client.wording.actions import hint_for, warnings
from cli.client.wording.line import Line, Tone
from cli.client.wording.news import NO_HINTS, last_match
from cli.client.wording.prompts import GIFT_HELD, prompt
from cli.client.wording.vocabulary import agrees
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.api import intents
from net.api.intents import Intent, MakeMove
from net.api.news import MatchEnded, News, Renamed, RequestRefused
from net.api.snapshot import Decision, Phase, Snapshot

if TYPE_CHECKING:
    from daifugo.coach.hints import Hint

LOG_KEPT, LOG_READ_OUT = 400, 30
CHAT_OFFER = Phrase("Press Enter to say it to everyone.")
TOO_SLOW = Phrase("Someone was quicker this time. You keep your cards.")
REACTION_TIME = 4.0
"""Seconds after a chance to complete has gone in which a move was probably meant for it."""
TIME_TO_READ = 4.0


class _Unconfirmed(NamedTuple):
    command: TableCommand
    request: Intent | SaveRules
    question: Phrase | None = None
    """As it was first put. None for a line that is offered as chat."""


class Controller:
    def __init__(
        self,
        session: TableSide,
        keeper: Keeper | None = None,
        attended: bool = True,
        phones: Inviter | None = None,
    ) -> None:
        """A guest has no `keeper`. If no person is `attended` to, no question is asked."""
        self.session, self._keeper, self._attended = session, keeper, attended
        self._phones = phones
        self.notice: Line | None = None
        """A front end may put a line of its own here, or clear it."""
        self._saved_rules = keeper.saved_rules() if keeper else {}
        self._auto_pass = keeper.auto_pass if keeper else False
        self._heard = session.snapshot
        """The snapshot that came with the latest news."""
        self._log: tuple[Line, ...] = ()
        self._draft = Draft()
        self._hint: Hint | None = None
        self._last_hint: Hint | None = None
        """Unlike `_hint` it outlives its turn, so that the next move gets another reason."""
        self._unconfirmed: _Unconfirmed | None = None
        self._question: Question | None = None
        self._doubted: MakeMove | str | None = None
        """A move or a line that was warned of. Sending it again carries it out."""
        self._unanswered: Decision | None = None
        """This person's latest turn, if they have sent no move for it."""
        self._missed: Decision | None = None
        """A turn that ended with no move sent. Their next move may have been meant for it."""
        self._declined = frozenset[Phrase]()
        self._end: MatchEnded | None = None
        self._end_came = -inf
        self._chance_went = -inf
        self._explained_hints = False
        self._view: tuple[tuple[object, ...], TableView] | None = None
        self._pick_a_forced_gift(self._circumstances())

    # What the person sees

    def view(self, snapshot: Snapshot | None = None) -> TableView:
        """It is the same object until something in it changes.

        A front end that holds an earlier moment on its screen passes that moment's `snapshot`.
        """
        parts = (self._draft, self._question, self.notice, self._hint, self._log)
        at = self._circumstances(snapshot)
        state = (at, self._auto_pass, *parts)
        if self._view is None or self._view[0] != state:
            self._view = state, TableView(at, *parts, self._moves_by_itself(at))
        return self._view[1]

    def _circumstances(self, snapshot: Snapshot | None = None) -> Circumstances:
        session, phones = self.session, self._phones
        return Circumstances(
            snapshot or session.snapshot,
            self._saved_rules,
            session.address,
            may_invite_phones=phones is not None,
            poster=phones.poster if phones else None,
            declined=self._declined,
        )

    def _moves_by_itself(self, at: Circumstances) -> bool:
        view = at.turn or at.snapshot.view
        nothing_to_play = self._auto_pass and view is not None and not playable(view)
        bot_plays = self.session.autoplay or at.stepped_away or at.kicked
        return bot_plays or at.snapshot.passing_all or nothing_to_play

    # What happens at the table

    def hear(self, news: Sequence[News]) -> Heard:
        """Call this after each of the session's batches, even one with no news."""
        before, at = self._heard, self._circumstances()
        now = self._heard = at.snapshot
        heard = heard_from(news, before, now)
        if heard.lines:
            self._log = (*self._log, *heard.lines)[-LOG_KEPT:]
        was = self._circumstances(before)
        # A gift that could be chosen early is the same choice when its turn comes.
        new_turn = at.decision not in (None, was.decision) and not (before.early and _gives(now))
        if new_turn or (now.chance and not before.chance):
            self.notice = None
        if before.chance and now.view and pile_key(now) != pile_key(before):
            kept_the_cards = now.view.hand == before.chance.view.hand
            self._chance_went = self.session.now() if kept_the_cards else -inf
        if at.decision != was.decision:
            self._hint = None
        for item in news:
            if isinstance(item, RequestRefused):
                self.notice = Line(item.reason, Tone.WARNING)
            elif isinstance(item, Renamed) and self._keeper:
                self._keeper.renamed(item.old, item.new)
        if now.game != before.game:
            self._declined = frozenset()
        self._recall_the_end(news)
        self._follow_hand(before, now)
        if new_turn:
            self._pick_a_forced_gift(at)
        self._follow_question()
        missed = self._unanswered not in (None, now.decision)
        if missed:
            self._missed = self._unanswered
        in_person = at.decision is not None and not self._moves_by_itself(at)
        self._unanswered = now.decision if in_person else None
        time_is_up = before.turn_ends is not None and before.turn_ends <= self.session.now()
        return replace(heard, turn_came=new_turn and in_person, timed_out=missed and time_is_up)

    def _recall_the_end(self, news: Sequence[News]) -> None:
        """Someone who wakes in the rematch passes the winner's screen too fast to read it."""
        now, snapshot = self.session.now(), self._heard
        for item in news:
            if isinstance(item, MatchEnded):
                self._end, self._end_came = item, now
        if self._end is None or snapshot.phase in (Phase.ARRIVING, Phase.OVER):
            return
        end, self._end = self._end, None
        if now < self._end_came + TIME_TO_READ:
            self.notice = Line(last_match(end, snapshot.me), Tone.MOMENT)

    def rules_were_saved(self) -> None:
        self._saved_rules = self._keeper.saved_rules() if self._keeper else {}

    def _follow_hand(self, before: Snapshot, now: Snapshot) -> None:
        draft = self._draft
        new_round = (now.game, now.number) != (before.game, before.number)
        if (new_round and draft.picking) or (draft.picked and draft.picked - set(pickable(now))):
            self._draft = Draft()

    def _pick_a_forced_gift(self, at: Circumstances) -> None:
        if at.turn and at.turn.round.debts and self._draft.picking:
            debt = at.turn.round.debts[0]
            if debt.forced or debt.lowest:
                self._draft = Draft.of_move(choices(at.turn)[0], at.snapshot)

    def _follow_question(self) -> None:
        """Reword the question or take it away, if the table has moved on under it."""
        if self._question is None or self._unconfirmed is None:
            return
        command, request, _ = self._unconfirmed
        if text := self._question_before(command, request):
            self._question = self._question._replace(text=text)
        elif command is not commands.QUIT:
            self._question = None

    # What the person does

    def handle(self, input: Input, seen: TableView) -> Reply:
        """`seen` is the view that the person was looking at. A refusal is the next notice too."""
        self.notice = None
        try:
            return self._handle(input, seen, replace(seen.at, saved_rules=self._saved_rules))
        except Refusal as refusal:
            return self._refuse(refusal)

    def _refuse(self, refusal: Refusal) -> Refused:
        lost_the_race = isinstance(refusal, NoMoveNow) and self.chance_just_went
        self.notice = (
            Line(TOO_SLOW, Tone.MOMENT) if lost_the_race else Line(refusal.reason, Tone.WARNING)
        )
        return Refused(self.notice.text)

    @property
    def chance_just_went(self) -> bool:
        return self.session.now() < self._chance_went + REACTION_TIME

    async def hint(self) -> "Hint | None":
        """Work out the hint, and pick its cards. If there is none, the notice may say why."""
        asked = self._circumstances().decision
        try:
            hint, now = await self.session.hint(), self.session.snapshot
        except Refusal as refusal:
            self._refuse(refusal)
            return None
        self.notice = None
        if hint is None or self._circumstances().decision != asked:
            return None
        last = self._last_hint
        if last and last.move != hint.move and last.reason == hint.reason:
            hint = hint._replace(reason=hint.second_reason or hint.reason)
        self._last_hint = hint
        if now.rules and now.rules.decks > 1 and not self._explained_hints:
            self._explained_hints = True
            limit = Phrase("With two decks, hints follow rules of thumb and do not look ahead.")
            hint = hint._replace(reason=Phrase("{first} {second}", first=hint.reason, second=limit))
        words = Phrase("{hint}. {reason}", hint=hint_for(hint.move), reason=hint.reason)
        self._hint, self.notice = hint, Line(words, Tone.MOMENT)
        if not self._draft.text:
            self._draft = Draft.of_move(hint.move, now)
        return hint

    def ask_to_leave(self) -> None:
        """Ask even if nothing would be lost, for a key that is easily pressed by mistake."""
        question = self._question_before(commands.QUIT, intents.Quit())
        self._ask(commands.QUIT, intents.Quit(), question or LEAVE)

    def _handle(self, input: Input, seen: TableView, at: Circumstances) -> Reply:
        match input:
            case Pick(cards):
                held = frozenset(cards).intersection(pickable(self.session.snapshot))
                self._draft = Draft.of_cards(held, at.snapshot)
            case Choose(move):
                self._draft = Draft.of_move(move, at.snapshot, self.view(at.snapshot).picked)
            case Typing(text):
                self._draft = Draft(text, None, pile_key(at.snapshot))
            case Enter():
                return self._submit(at)
            case Order(command, operand):
                return self._carry_out_seen(command, read(command, operand, at), at)
            case Answer(yes):
                return self._answer(yes, seen.question.text if seen.question else None)
            case Decline():
                self._declined |= (
                    {seen.call.question} if seen.call and seen.call.question else set()
                )
            case Typed(line):
                return self._take_typed(line, at)
            case Scripted(line) if not line.strip():
                pass
            case Scripted(line):
                request = understand(line, at, scripted=True)
                return self._carry_out(split(line)[0], request, at, ask=False)
            case _:
                return self._act(None, input)
        return None

    def _submit(self, at: Circumstances) -> Reply:
        view, draft = self.view(at.snapshot), self._draft
        if view.stale:  # The next one makes the move, on the pile as it is now.
            self._draft = replace(draft, pile=pile_key(at.snapshot))
            return None
        if draft.picked and view.preview and not view.preview.ok:
            raise Refusal(view.preview.text)
        doubted, self._doubted = self._doubted, None
        try:
            command, request = split(draft.text)[0], understand(draft.text, at)
        except MaybeChat as talk:
            if looks_mistyped(draft.text) and draft.text != doubted:
                self._doubted = draft.text
                offer = Phrase("{reason} {offer}", reason=talk.reason, offer=CHAT_OFFER)
                self.notice = Line(offer, Tone.MOMENT)
                return Asked((offer,))
            command, request = commands.SAY, talk.chat
        with self._spending_the_draft():
            reply = self._carry_out_seen(command, request, at)
        if isinstance(reply, CameBack):  # The move is kept, to be made next.
            self._draft = draft
        return reply

    @contextmanager
    def _spending_the_draft(self) -> Iterator[None]:
        """It is cleared first, since the table may answer at once. A refusal puts it back."""
        draft, self._draft = self._draft, Draft()
        try:
            yield
        except Refusal:
            self._draft = draft
            raise

    def _take_typed(self, line: str, at: Circumstances) -> Reply:
        if (asked := self._unconfirmed) is not None:
            blank, answer = not line.strip(), agrees(line)
            # Enter alone sends chat, but never does what cannot be undone.
            if asked.command is commands.SAY and (blank or split(line) == (commands.SAY, "")):
                answer = True
            if answer:
                return self._answer(True, asked.question)
            self._answer(False, asked.question)
            if blank or answer is False:
                return Answered(None, (Phrase("Nothing has changed."),))
        view = self.view(at.snapshot)
        if view.call and view.call.input and (yes := agrees(line)) is not None:
            reply = self._handle(view.call.input if yes else Decline(), view, at)
            return reply if yes else Answered(None, (Phrase("Nothing has changed."),))
        if not line.strip() and (line := self._meant_by_enter(view)) == "":
            return Answered(None, (prompt(at),))
        try:
            request = understand(line, at)
        except MaybeChat as talk:
            if at.solo:
                raise
            self._unconfirmed = _Unconfirmed(commands.SAY, talk.chat)
            return Asked((talk.reason, CHAT_OFFER))
        if isinstance(request, MakeMove) and (doubts := self._doubts(request, at)):
            self._doubted = request
            return Asked((*doubts, Phrase("If you mean it, type it again.")))
        return self._carry_out(split(line)[0], request, at)

    def _meant_by_enter(self, view: TableView) -> str:
        """The word that an empty line stands for: a completion, or a pass that is the only move."""
        if not self._attended:
            return ""
        if view.at.completions or (self.chance_just_went and not view.my_turn):
            return commands.COMPLETE.word.en
        return commands.PASS.word.en if view.must_pass else ""

    def _doubts(self, meant: MakeMove, at: Circumstances) -> tuple[Phrase, ...]:
        """Why this move must be typed twice: it is a foul, or may be meant for an earlier pile."""
        if meant == self._doubted:
            return ()
        view = at.turn or at.snapshot.view
        doubts = warnings(view.preview(meant.move)) if view else ()
        if at.snapshot.decision and self._missed not in (None, meant.decision):
            return (Phrase("Your last turn went by, and the pile has changed since."), *doubts)
        return doubts

    def _carry_out_seen(
        self, command: TableCommand | None, request: Instruction, at: Circumstances
    ) -> Reply:
        """For someone who can see the table. To wait at a pause, they need do nothing."""
        if isinstance(request, intents.KeepWaiting) and at.paused and not at.someone_is_silent:
            return Done(request)
        return self._carry_out(command, request, at)

    def _carry_out(
        self,
        command: TableCommand | None,
        request: Instruction,
        at: Circumstances,
        ask: bool = True,
    ) -> Reply:
        """`command` is None for a move that was typed as bare cards."""
        if isinstance(request, Lookup):
            return self._look_up(command, request, at)
        if isinstance(request, InvitePhones | StopInviting):
            return self._invite(request)
        if isinstance(request, SaveRules) and not request.name:
            return Refused(NAME_THE_RULES, unfinished=command)
        if ask and command and (question := self._question_before(command, request)):
            return self._ask(command, request, question)
        done = self._act(command, request)
        was_a_move = isinstance(request, intents.ComeBack) and command is not commands.BACK
        return CameBack() if was_a_move else done

    def _look_up(self, command: TableCommand | None, lookup: Lookup, at: Circumstances) -> Reply:
        lines = tuple(lookup.answer(at))
        match command:
            case commands.HINT if not at.hints_allowed:
                raise Refusal(NO_HINTS)
            case commands.HINT if at.turn:
                self.notice = Line(Phrase("Thinking..."), Tone.QUIET)
                return Thinking()
            case commands.HINT:
                raise Refusal(*lines)
            case commands.LOG if self._log:
                lines = tuple(line.text for line in self._log[-LOG_READ_OUT:])
            case commands.REPLAY if played := self.session.last_round():
                return LookBack(played)
            case commands.REVIEW if played := self.session.last_round():
                from cli.client.replay_cursor import last_view  # The coach is slow to load.

                if (view := last_view(played, at.snapshot.me)) is None:
                    raise Refusal(*lines)
                return LookBack(played, view)
        return Answered(command, lines)

    def _invite(self, request: InvitePhones | StopInviting) -> Reply:
        if self._phones is None:
            raise Refusal(Phrase("Phones cannot be seated from here."))
        if isinstance(request, InvitePhones):
            return Invited(self._phones.invite(request.name))
        self._phones.stop_inviting()
        stopped = Phrase("No more phones are invited. Those that are seated play on.")
        return Answered(commands.PHONES_OFF, (stopped,))

    def _question_before(self, command: TableCommand, request: Intent | SaveRules) -> Phrase | None:
        return command.asks(request, self._circumstances()) if self._attended else None

    def _ask(self, command: TableCommand, request: Intent | SaveRules, question: Phrase) -> Asked:
        assert command.label is not None, "a row that asks has a label"
        self._unconfirmed = _Unconfirmed(command, request, question)
        self._question = Question(command.label, question)
        return Asked((question, Phrase("Type yes or no.")))

    def _answer(self, yes: bool, shown: Phrase | None) -> Reply:
        """If the table has moved on so that more would be lost than was `shown`, ask again."""
        asked, self._unconfirmed, self._question = self._unconfirmed, None, None
        if asked is None or not yes:
            return None
        question = self._question_before(asked.command, asked.request)
        if question is not None and question != shown:
            return self._ask(asked.command, asked.request, question)
        return self._act(asked.command, asked.request)

    def _act(self, command: TableCommand | None, request: Intent | SaveRules) -> Done:
        if isinstance(request, SaveRules):
            return self._save(request)
        if isinstance(request, intents.Quit):
            self._unconfirmed = self._question = None
        if isinstance(request, MakeMove | intents.PassAll | intents.StepAway):
            self._unanswered = self._missed = None
        spent = isinstance(request, MakeMove) and split(self._draft.text)[0] is not commands.SAY
        with self._spending_the_draft() if spent else nullcontext():
            self.session.act(request)
        if isinstance(request, MakeMove) and self.session.snapshot.gift_held:
            return Done(request, GIFT_HELD)
        if isinstance(request, intents.SetAutoPass):
            self._set_auto_pass(request.on)
        if command is None or not command.unannounced:
            return Done(request)
        action = command.describe(request, self._circumstances())
        return Done(request, Phrase("OK. {action}.", action=action))

    def _set_auto_pass(self, on: bool) -> None:
        self._auto_pass = on
        if self._keeper and self._attended:
            self._keeper.remember(auto_pass=on)
        state = Phrase("Auto pass is on.") if on else Phrase("Auto pass is off.")
        self.notice = Line(state, Tone.GOOD)

    def _save(self, request: SaveRules) -> Done:
        if self._keeper is None:
            raise Refusal(Phrase("Rules cannot be saved from here."))
        saved = self._keeper.save_rules(request.name, request.rules)
        self.rules_were_saved()
        self.notice = Line(saved, Tone.GOOD)
        return Done(request, saved)


def _gives(snapshot: Snapshot) -> bool:
    return snapshot.round is not None and snapshot.round.exchanging
