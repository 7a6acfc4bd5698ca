"""What a page shows and offers, worked out from a snapshot. The page itself only draws it."""
