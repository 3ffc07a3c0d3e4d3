"""What the application does, with no Qt: edits, undo and the open documents."""
