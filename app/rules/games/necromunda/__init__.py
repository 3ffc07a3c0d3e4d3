"""Necromunda, with The Beatdown, Gang War and the Ulfgar."""
