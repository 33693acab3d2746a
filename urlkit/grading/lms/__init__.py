"""Each learning management system: its file names, its gradebook and its feedback upload."""
