"""The Textual screens. They show and ask, and decide nothing."""
