"""The window: a folder for each screen, and no game rules.

What a gang's page does not need in order to be painted is imported where it is first used.
"""

import builtins

import PySide6  # noqa: F401

# PySide hooks `import`, and reads the source of every later module for a feature that is not used.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
