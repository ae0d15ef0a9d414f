"""The features' tests use the chat's fixtures."""

from tests.chat.conftest import ada, bo, cy, fixed_seeds, hall, mod, six  # noqa: F401
