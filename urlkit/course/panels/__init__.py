"""What a learner sees: check, the questions, the review, progress, and save and restore."""
