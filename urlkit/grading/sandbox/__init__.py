"""Where students' code runs."""
