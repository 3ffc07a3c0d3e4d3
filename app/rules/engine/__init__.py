"""Playing a sequence: its questions, its effects, and replaying it from its answers."""
