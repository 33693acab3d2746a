"""Make homework, read what students hand in, run it in a sandbox, and write the marks."""

LAYOUTS = ("canvas", "moodle", "blackboard", "brightspace", "folders", "files")
