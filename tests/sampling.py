"""Tests that sample many seeds or games take a few under `make test`, and all of them under `make bench`.

Mark such a test `@pytest.mark.sampling`, and choose its size with `sample`.
"""

import os

LARGE_SAMPLES = "TEST_LARGE_SAMPLES"


def sample(small, large):
    return large if os.environ.get(LARGE_SAMPLES) else small
