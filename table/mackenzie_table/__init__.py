"""One game in progress, its sentences, and the runner that both views share."""
