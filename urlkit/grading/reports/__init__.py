"""What the teacher and the students read."""
