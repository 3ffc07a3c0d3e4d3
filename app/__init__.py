"""Readymark. This package is internal: other programs use the command line and the files."""

import gc
import os

# Or pydantic would search every installed package for plugins, at each start.
os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
# Importing makes a great many objects, and no garbage that is worth a search.
gc.set_threshold(200_000)

__version__ = "0.1.0"
