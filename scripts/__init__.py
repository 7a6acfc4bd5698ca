"""Checks for developers."""
