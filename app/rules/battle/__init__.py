"""A battle on the table: its sides, rounds, markers and casualties."""
