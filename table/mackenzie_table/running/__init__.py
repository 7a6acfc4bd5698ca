"""The one queue and its thread, the modes of the camera, and the port that views use."""
