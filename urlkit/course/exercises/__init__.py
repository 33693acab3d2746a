"""The built-in exercises, one file for each lesson."""
