"""A learner's notebooks: make them, bring them up to date, and put restored answers in."""
