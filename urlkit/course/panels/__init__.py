"""What a learner sees: check, the questions, progress, and save and restore."""
