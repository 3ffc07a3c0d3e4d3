"""The procedures that every game’s packs can call."""
