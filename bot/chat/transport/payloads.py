"""Cards, forms and files in the JSON and multipart forms that Discord takes. No discord.py View is used."""

import io
import json
import re
from collections.abc import Sequence
from hashlib import blake2b
from typing import Any
from urllib.parse import unquote

import discord

from bot.chat.transport.art_urls import url_of
from bot.chat.transport.custom_ids import custom_id
from bot.chat.transport.drawing import DrawingQueue
from bot.chat.transport.refused_emoji import is_refused
from bot.render.cards import Button, Card, Choice, File, Form, Input, Picture, Row, Select
from bot.render.markdown import drawable
from bot.render.text import clip

Json = dict[str, Any]
EPHEMERAL = 64
SUPPRESS_EMBEDS = 4
NO_CONTROLS: Json = {"components": []}
# Discord refuses a whole message for one text that is too long, as a translation may make it.
_BUTTON, _OPTION, _PLACEHOLDER, _FORM_LABEL = 80, 100, 150, 45
_FILE_ADDRESS = re.compile(r"attachments/\d+/(?P<id>\d+)/(?P<name>[^/?]+)")
_DRAWING = DrawingQueue()


def _present(**fields: object) -> Json:
    """Return those of some optional fields that are not empty."""
    return {name: value for name, value in fields.items() if value}


def _emoji(emoji: str) -> Json:
    """Return a control's emoji, which may be a server's own, written `<:name:id>`. Empty if Discord refuses it."""
    if not emoji.startswith("<"):
        return {} if is_refused(emoji) else {"name": emoji}
    own = discord.PartialEmoji.from_str(emoji)
    return {"id": str(own.id), "name": own.name, "animated": own.animated}


def _button(button: Button, stem: str) -> Json:
    data: Json
    label = clip(button.label, _BUTTON)
    if button.action.startswith("https://"):
        data = {"type": 2, "label": label, "style": 5, "url": button.action}
    else:
        data = {"type": 2, "label": label, "style": button.style, "custom_id": stem + button.action}
    if button.emoji and (emoji := _emoji(button.emoji)):
        data["emoji"] = emoji
    elif not button.label:
        data["label"] = button.emoji
    if button.disabled:
        data["disabled"] = True
    return data


def _option(choice: Choice) -> Json:
    description = clip(choice.description or "", _OPTION)
    optional = _present(description=description, emoji=choice.emoji and _emoji(choice.emoji))
    return {"value": choice.value, "label": clip(choice.label, _OPTION), "default": choice.chosen} | optional


def _row(row: Row, stem: str) -> Json:
    if isinstance(row, Select):
        placeholder = clip(row.placeholder, _PLACEHOLDER)
        menu: Json = {"custom_id": stem + row.action, "placeholder": placeholder, "disabled": row.disabled}
        if row.channel_types:
            menu |= {"type": 8, "channel_types": [*row.channel_types]}
        else:
            menu |= {"type": 3, "options": [_option(choice) for choice in row.choices]}
        return {"type": 1, "components": [menu]}
    return {"type": 1, "components": [_button(button, stem) for button in row]}


def _notified(card: Card) -> Json:
    named = {"users": card.pings, "roles": card.role_pings}
    return {"parse": []} | {kind: [str(one) for one in ids] for kind, ids in named.items() if ids}


def _embed(card: Card) -> Json:
    embed = _present(title=card.title, description=drawable(card.text))
    embed["color"] = card.colour
    if card.fields:
        embed["fields"] = [{"name": one.name, "value": one.value, "inline": one.inline} for one in card.fields]
    if card.footer:
        embed["footer"] = {"text": card.footer}
    if url := card.art and url_of(card.art):
        embed["thumbnail"] = {"url": url}
    return embed


def message(card: Card, pictures: Sequence[str] = ()) -> Json:
    """Return a card's JSON, showing those of its pictures that are, or are about to be, attached."""
    empty = not (card.text or (card.title and (pictures or not card.table)))
    embeds = [] if empty else [_embed(card)]
    if pictures and card.pictures[0].top:
        embeds.insert(0, {"color": card.colour})
    for nth, name in enumerate(pictures):
        if nth == len(embeds):
            embeds.append({"color": card.colour})
        embeds[nth]["image"] = {"url": f"attachment://{name}"}
    if card.table:
        embeds.append(_embed(card.table))
    stem = custom_id(card.session, card.number, "")
    return {
        "content": card.content,
        "embeds": embeds,
        "components": [_row(row, stem) for row in card.rows if row],
        "allowed_mentions": _notified(card),
    }


def _input(one: Input) -> Json:
    if one.choices:
        part: Json = {"type": 3, "options": [_option(choice) for choice in one.choices]}
    else:
        part = {"type": 4, "style": 1, "max_length": one.longest} | _present(value=one.value)
    part |= {"custom_id": one.key, "required": one.required}
    label = {"type": 18, "label": clip(one.label, _FORM_LABEL), "component": part}
    return label | _present(description=clip(one.hint or "", _OPTION))


def modal(form: Form) -> Json:
    identifier = custom_id(form.session, 0, form.action)
    title = clip(form.title, _FORM_LABEL)
    return {"custom_id": identifier, "title": title, "components": [_input(one) for one in form.inputs]}


def submitted(data: Json) -> dict[str, str]:
    """Return a submitted form's values by key."""
    parts = [row["component"] for row in data.get("components", ()) if "component" in row]
    return {part["custom_id"]: part.get("value") or next(iter(part.get("values") or ()), "") for part in parts}


async def draw_all(pictures: Sequence[Picture], *, board: bool = False) -> list[File]:
    """Draw a message's pictures. Unless they are a board's, a long queue refuses them."""
    return await _DRAWING.draw(pictures, board=board) if pictures else []


def with_files(card: Card, pictures: Sequence[File], downloads: Sequence[File] = ()) -> Json:
    """Return a card's JSON, with the files that are uploaded beside it in place of any that the message has."""
    files = enumerate([*pictures, *downloads])
    attachments = [{"id": str(nth), "filename": one.name} | _present(description=one.alt) for nth, one in files]
    return message(card, [one.name for one in pictures]) | {"attachments": attachments}


def nonce(identity: str) -> str:
    """Return the nonce by which Discord recognises a repeated send, for a few minutes."""
    return blake2b(identity.encode(), digest_size=12).hexdigest()


def attachment_ids(sent: discord.Message) -> dict[str, int]:
    """Return the ids of a message's files, by name. One that an embed shows is named only in that embed's address."""
    shown = (_FILE_ADDRESS.search(embed.image.url or "") for embed in sent.embeds)
    listed = {one.filename: one.id for one in sent.attachments}
    return {unquote(found["name"]): int(found["id"]) for found in shown if found} | listed


def multipart(body: Json, files: Sequence[File]) -> tuple[list[Json], list[discord.File]]:
    uploads = [discord.File(io.BytesIO(one.data), one.name) for one in files]
    parts = [
        {"name": f"files[{nth}]", "value": one.fp, "filename": one.filename, "content_type": "application/octet-stream"}
        for nth, one in enumerate(uploads)
    ]
    return [{"name": "payload_json", "value": json.dumps(body)}, *parts], uploads
