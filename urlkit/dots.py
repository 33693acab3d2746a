"""Path arithmetic: merge two paths, and remove "." and ".." (RFC 3986 §5.2.3 and §5.2.4)."""

from typing import NamedTuple

from urlkit.redaction import masked_repr


class Step(NamedTuple):
    """One move: what it read, what it removed from the end of the output, and what it added.

    A step holds only the change, so that a long path's steps take linear space.
    """

    section: str
    action: str
    read: str
    removed: str = ""
    added: str = ""

    def __repr__(self) -> str:
        return masked_repr(self)


def merge(base_path: str, base_has_authority: bool, path: str, steps: list[Step] | None) -> str:
    """Put a relative path in place of the base path's last segment."""
    folder, slash, last = base_path.rpartition("/")
    if base_has_authority and not base_path:
        slash = "/"
    if steps is not None:
        action = "Put the reference's path in place of what follows the base's last slash."
        added = path if base_path else slash + path
        steps.append(Step("5.2.3", action, path, last, added))
    return folder + slash + path


def remove_dot_segments(path: str, steps: list[Step] | None = None) -> str:
    """Copy a path segment by segment, skipping each "." and backing up at each "..".

    >>> remove_dot_segments("/a/b/c/./../../g")
    '/a/g'
    """
    if steps is None and "/." not in path and path[:1] != ".":
        return path
    output: list[str] = []
    slash = ""  # a path's first segment has no slash before it
    segments = path.split("/")
    for position, segment in enumerate(segments, start=1):
        read, removed, added = slash + segment, "", ""
        is_last = position == len(segments)
        if segment not in (".", ".."):
            rule, added, slash = "E", read, "/"
        elif not slash:
            rule, read = ("D", segment) if is_last else ("A", segment + "/")
        else:
            rule = "B" if segment == "." else "C"
            if segment == ".." and output:
                removed = output.pop()
            if is_last:
                added = "/"  # "/a/b/.." names a folder, so the result ends in a slash
        if added:
            output.append(added)
        if steps is not None and read:
            steps.append(Step(f"5.2.4 {rule}", ACTIONS[rule], read, removed, added))
    return "".join(output)


ACTIONS = {
    "A": "Skip a dot segment at the very start.",
    "B": "Skip a single dot: it means this folder.",
    "C": "Back up: remove the last segment of the output, if there is one.",
    "D": "Skip a dot segment that is the whole path.",
    "E": "Copy an ordinary segment to the output.",
}
