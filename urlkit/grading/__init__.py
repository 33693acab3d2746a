"""Make homework, read what students hand in, run it confined, and write the marks."""
