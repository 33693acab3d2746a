"""The teacher's panels. They call `grading`, and keep all that they know in its files."""
