"""From an answer's source to a verdict. check and urlkit grade both take this one path."""
