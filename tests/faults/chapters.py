"""The chapters that a game should have posted, and those that a channel holds, each as a title and a text."""

from bot.render import boards
from bot.render.story import Story, narrator_at


def chapters_of(session):
    story = Story(narrator_at(session, session.game), boards.heading(session.mode))
    story.advance(session.log, paced=False)
    texts = ["\n".join(chapter.lines) for chapter in story.chapters]
    if not session.live:
        texts[-1] = boards.final_card(session, story.chapters[-1]).text
    return [(chapter.title, text.strip()) for chapter, text in zip(story.chapters, texts, strict=True)]


def chapters_in(channel):
    # A picture may come before the chapter, and a recap after it.
    logs = [next((one for one in message.embeds if "title" in one), None) for message in channel.messages]
    return [(embed["title"], embed.get("description", "").strip()) for embed in logs if embed]
