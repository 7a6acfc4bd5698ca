"""Follows dice over time, and the camera's moves."""
