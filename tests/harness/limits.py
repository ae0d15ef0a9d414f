"""Discord's limits on messages, forms and commands, as pure checks of their JSON."""

import re
from collections import Counter

ROW, BUTTON, STRING_SELECT, TEXT_INPUT, TEXT_DISPLAY, LABEL, FILE_UPLOAD = 1, 2, 3, 4, 10, 18, 19
SELECTS = {STRING_SELECT, 5, 6, 7, 8}
LINK_STYLE = 5
LAYOUT_FLAG = 1 << 15


def problems(message):
    """List what Discord would refuse in a whole message; an empty list means that it fits."""
    embeds, rows = message.get("embeds") or [], message.get("components") or []
    attachments = message.get("attachments") or []
    found = [*_length("content", message.get("content"), 2000), *_count("embeds", embeds, 10)]
    if not ((message.get("content") or "").strip() or embeds or rows or attachments):
        found.append("the message is empty")
    for embed in embeds:
        found += _embed(embed)
    found += _length("all embed text", "".join(text for embed in embeds for _, text, _ in embed_texts(embed)), 6000)
    found += _layout(message) if (message.get("flags") or 0) & LAYOUT_FLAG else _rows(rows)
    found += _components(rows)
    found += _count("attachments", attachments, 10)
    for attachment in attachments:
        found += _length("alt text", attachment.get("description"), 1024)
    found += _length("nonce", str(message.get("nonce") or ""), 25)
    allowed = message.get("allowed_mentions") or {}
    for kind in ("users", "roles"):
        found += _count(f"allowed {kind}", allowed.get(kind) or [], 100)
        if allowed.get(kind) and kind in (allowed.get("parse") or []):
            found.append(f"allowed_mentions both lists and parses {kind}")
    return found


def form_problems(form):
    """List what Discord would refuse in a modal."""
    parts = form.get("components") or []
    found = [
        *_length("form title", form.get("title"), 45, least=1),
        *_length("form custom_id", form.get("custom_id"), 100, least=1),
        *_count("form parts", parts, 5, least=1),
        *_components(parts),
    ]
    found += [f"a form cannot hold a bare type {p['type']}" for p in parts if p["type"] not in (ROW, LABEL, 10)]
    for part in walk(parts):
        if part.get("disabled") or part["type"] == BUTTON:
            found.append("a form cannot hold a button or a disabled input")
        if part.get("required", True) and part.get("min_values") == 0:
            found.append("a required input cannot have min_values 0")
    return found


def command_problems(command):
    """List what Discord would refuse in a slash command or one of its options."""
    name, options = command["name"], command.get("options") or []
    found = [
        *_length(f"description of {name}", command.get("description"), 100, least=1),
        *_count(f"options of {name}", options, 25),
        *_count(f"choices of {name}", command.get("choices") or [], 25),
        *_repeats("option", [option["name"] for option in options]),
    ]
    if not re.fullmatch(r"[-\w]{1,32}", name) or name != name.lower():
        found.append(f"{name!r} is not a valid command name")
    for choice in command.get("choices") or []:
        found += _length("choice name", choice["name"], 100, least=1)
    for option in options:
        found += command_problems(option)
    return found


def walk(components):
    """Yield every component of a tree, parents first."""
    for component in components or []:
        yield component
        if children := component.get("components"):
            yield from walk(children)
        if "component" in component or "accessory" in component:
            yield from walk([component[key] for key in ("component", "accessory") if component.get(key)])


def embed_texts(embed):
    """Yield the name, text and limit of each counted part of an embed, in reading order."""
    yield "embed author", (embed.get("author") or {}).get("name") or "", 256
    yield "embed title", embed.get("title") or "", 256
    yield "embed description", embed.get("description") or "", 4096
    for field in embed.get("fields") or []:
        yield "field name", field.get("name") or "", 256
        yield "field value", field.get("value") or "", 1024
    yield "embed footer", (embed.get("footer") or {}).get("text") or "", 2048


def _length(what, text, most, least=0):
    # UTF-16 units are the stricter of the two ways in which Discord may count.
    size = len((text or "").encode("utf-16-le", "surrogatepass")) // 2
    return [] if least <= size <= most else [f"{what} has {size} characters, outside {least} to {most}"]


def _count(what, items, most, least=0):
    return [] if least <= len(items) <= most else [f"{len(items)} {what}, outside {least} to {most}"]


def _repeats(what, values):
    return [f"{what} {value!r} is repeated" for value, times in Counter(values).items() if times > 1]


def _embed(embed):
    texts = list(embed_texts(embed))
    found = _count("embed fields", embed.get("fields") or [], 25)
    for what, text, most in texts:
        found += _length(what, text.strip(), most)
    if not any(text.strip() for _, text, _ in texts) and not (embed.get("image") or embed.get("thumbnail")):
        found.append("an embed is empty")
    return found


def _rows(rows):
    found = _count("rows", rows, 5)
    for row in rows:
        if row["type"] != ROW:
            found.append(f"type {row['type']} stands outside a row")
        found += [f"a row holds type {c['type']}" for c in row.get("components", []) if c["type"] not in {2, *SELECTS}]
    return found


def _layout(message):
    parts = list(walk(message.get("components")))
    found = _count("components", parts, 40)
    found += _length("all displayed text", "".join(p["content"] for p in parts if p["type"] == TEXT_DISPLAY), 4000)
    if message.get("content") or message.get("embeds"):
        found.append("a layout message cannot have content or embeds")
    return found


def _components(tree):
    parts = list(walk(tree))
    found = _repeats("custom_id", [part["custom_id"] for part in parts if "custom_id" in part])
    for part in parts:
        kind = part["type"]
        if kind == ROW:
            has_select = any(child["type"] in SELECTS for child in part["components"])
            found += _count("controls in a row", part["components"], 1 if has_select else 5, least=1)
        elif kind == BUTTON:
            found += _button(part)
        elif kind in SELECTS:
            found += _select(part)
        elif kind == LABEL:
            found += _length("label", part.get("label"), 45, least=1)
            found += _length("label description", part.get("description"), 100)
        elif kind == TEXT_INPUT:
            found += _length("custom_id", part.get("custom_id"), 100, least=1)
            found += _length("input label", part.get("label"), 45)
            found += _length("input placeholder", part.get("placeholder"), 100)
            found += _length("input value", part.get("value"), min(part.get("max_length") or 4000, 4000))
    return found


def _button(button):
    found = _length("button label", button.get("label"), 80, least=0 if button.get("emoji") else 1) + _emoji(button)
    if button.get("style") == LINK_STYLE:
        found += _length("link button custom_id", button.get("custom_id"), 0)
        return found + _length("button url", button.get("url"), 512, least=1)
    return found + _length("custom_id", button.get("custom_id"), 100, least=1)


def _select(select):
    found = _length("custom_id", select.get("custom_id"), 100, least=1)
    found += _length("select placeholder", select.get("placeholder"), 150)
    least, most, room = select.get("min_values", 1), select.get("max_values", 1), 25
    if select["type"] == STRING_SELECT:
        options = select.get("options") or []
        room = min(room, len(options))
        found += _count("select options", options, 25, least=1)
        found += _count("default options", [option for option in options if option.get("default")], most)
        found += _repeats("option value", [option["value"] for option in options])
        for option in options:
            found += _length("option label", option.get("label"), 100, least=1)
            found += _length("option value", option.get("value"), 100, least=1)
            found += _length("option description", option.get("description"), 100) + _emoji(option)
    if not (0 <= least <= most and 1 <= most <= room):
        found.append(f"a select asks for {least} to {most} of {room} values")
    return found


def _emoji(holder):
    emoji = holder.get("emoji")
    if emoji and not emoji.get("id") and re.search(r"^$|[A-Za-z:\s]", emoji.get("name") or ""):
        return [f"{emoji.get('name')!r} is not an emoji"]
    return []
