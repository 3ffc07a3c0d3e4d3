"""The rules, as pure functions and procedures."""
