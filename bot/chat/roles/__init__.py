"""The role that a server gives its season's champion."""
