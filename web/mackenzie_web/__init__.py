"""The phone's page and its server: a view on the port, and a source of frames and sound."""
