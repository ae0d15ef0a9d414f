"""A server's own lines for the Jester."""

import re

PLACEHOLDER = re.compile(r"\{(\w+)\}")
