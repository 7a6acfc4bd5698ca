"""Cards in a picture: their outlines, and which taught card each one is."""
