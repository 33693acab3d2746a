"""Read what students hand in, run it in a sandbox, and work out and report the marks."""

LAYOUTS = ("canvas", "moodle", "blackboard", "brightspace", "folders", "files")
