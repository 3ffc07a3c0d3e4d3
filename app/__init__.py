"""Readymark. This package is internal: other programs use the command line and the files."""

import gc
import sys
from types import ModuleType

# Or pydantic would search every installed package for plugins, at each start. Its own switch
# for that still imports the means to search, which takes a fortieth of the start.
_no_plugins = ModuleType("pydantic.plugin._loader")
vars(_no_plugins).update(get_plugins=tuple)
sys.modules.setdefault(_no_plugins.__name__, _no_plugins)
# Importing makes a great many objects, and no garbage that is worth a search.
gc.set_threshold(200_000)

__version__ = "0.1.0"
