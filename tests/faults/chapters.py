"""The chapters that a game should have posted, and those that a channel holds, each as a title and a text."""

from bot.render import boards
from bot.render.story import Story, narrator_at
from cogs.watch.cards.recap import best_moment, with_recap_button
from cogs.watch.recaps import has_recap


def chapters_of(session):
    story = Story(narrator_at(session, session.game), boards.heading(session.mode))
    story.advance(session.log, paced=False)
    told = [(chapter.title, "\n".join(chapter.lines)) for chapter in story.chapters]
    if not session.live:
        finale = boards.final_card(session, story.chapters[-1])
        if has_recap(session):
            finale = with_recap_button(finale, session.id, best_moment(session, session.game, nameless=False))
        told[-1] = finale.title, finale.text
    return [(title, text.strip()) for title, text in told]


def chapters_in(channel):
    # A picture may come before the chapter.
    logs = [next((one for one in message.embeds if "title" in one), None) for message in channel.messages]
    return [(embed["title"], embed.get("description", "").strip()) for embed in logs if embed]
