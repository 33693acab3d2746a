"""The teacher's desk: controls and layout. Its rules are in `grading`, and its marks in files."""
