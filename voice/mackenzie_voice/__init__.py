"""Speaking, and hearing which of some given phrases was said. It knows no game."""
