"""What is being asked, and what answers it. It is pure: a state and a reply give a state and events."""
