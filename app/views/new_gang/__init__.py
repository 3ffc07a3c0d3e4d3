"""Founding a gang, or importing one."""
