"""The exercises and questions of the lesson on requests and responses."""
