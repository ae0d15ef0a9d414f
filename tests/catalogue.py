"""Every table in the catalogue, the plugins' included."""

from bot.chat.house import stored_tables
from bot.client import PLUGINS
from bot.store import catalogue

TABLES = (*catalogue.TABLES, *stored_tables(PLUGINS))
