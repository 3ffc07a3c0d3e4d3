"""One fighter: its card, its equipment, its XP and its cost."""
