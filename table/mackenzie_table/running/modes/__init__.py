"""What the camera is used for. It is in one mode at a time, and what lies there when a mode begins is never played."""
