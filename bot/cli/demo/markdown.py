"""Where Discord's markdown differs from simcord's, which is CommonMark with fewer features in embeds."""

import re

from simcord.preview import _markdown

_expand_long_quotes = _markdown._discord_multiline_quotes
# CommonMark would carry a quote or a list item on into the next plain line. Discord ends it with its own line.
_RUNS_ON = re.compile(r"^(> .*\n(?=[^>\n])|[-*] .*\n(?![-*] |\s))", re.MULTILINE)


def read_as_discord_does() -> None:
    """Change simcord's parser, for the whole process."""
    policies = _markdown._FIELD_POLICIES
    policies["embed_description"].update(mentions=True, commands=True, subtext=True)
    policies["embed_field_value"].update(mentions=True, commands=True)
    _markdown._discord_multiline_quotes = _end_blocks


def _end_blocks(text: str) -> str:
    return _RUNS_ON.sub("\\1\n", _expand_long_quotes(text))
