"""One game behind one port."""
