"""The Men Who Would Be Kings, and its wild animals."""
