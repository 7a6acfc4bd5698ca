"""Atomic, locked, versioned files."""
