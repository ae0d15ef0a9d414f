"""What a competition's table says in place of an ordinary table's words."""

from typing import NamedTuple

from bot.sessions.session import Session

CUP = "cup"


class Wording(NamedTuple):
    """The sentences of one kind of competition."""

    title: str
    invitation: str
    signup: str
    busy: str
    closed_title: str
    nobody_came: str
    called_off: str
    footer: str


_WORDINGS = {
    CUP: Wording(
        title="🏆 The weekly cup",
        invitation="{role} 🏆 Sign-up for the weekly cup is open. Press **Join** to enter.",
        signup="**Join** for season points. The cup starts by itself {when}.",
        busy="The weekly cup has this channel: {link}",
        closed_title="🏆 No cup this time",
        nobody_came="Nobody signed up, so I have put it back on its shelf until next week.",
        called_off="It was called off before it started.",
        footer="/leaderboard has the cup season. A rematch is a friendly, for no season points.",
    )
}


def wording_of(session: Session) -> Wording | None:
    return _WORDINGS[session.competition.kind] if session.competition else None


def channel_busy(session: Session | None, link: str) -> str:
    """Say what holds a channel. The session is None if it is not in memory."""
    if session and (wording := wording_of(session)):
        return wording.busy.format(link=link)
    return f"This channel already has a game: {link}\nIts host can end it with `/game stop`."
