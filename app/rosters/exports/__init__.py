"""A gang as CSV, Markdown or plain text."""
