"""The exercises and questions of the lesson on origins and sites."""
