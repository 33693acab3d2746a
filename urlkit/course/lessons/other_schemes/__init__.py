"""The exercises and questions of the lesson on other schemes."""
