"""Exercises of 05_inside_urljoin."""

import posixpath
import re
from urllib.parse import urlsplit

from urlkit.course.exercise import Exercise
from urlkit.course.lessons import samples


def port_or_none(url: str) -> int | None:
    try:
        return urlsplit(url).port  # the property does the checking, so it must be inside the try
    except ValueError:
        return None


def guarded_too_early(url: str) -> int | None:
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    return parts.port


def digits_after_colon(url: str) -> int | None:
    found = re.search(":([0-9]+)$", urlsplit(url).netloc)
    return int(found[1]) if found else None


PORT_OR_NONE = Exercise(
    port_or_none,
    task="""
    This should return the port as an `int`, or `None` if there is none or if what is written is not
    a number from 0 to 65535. It should never raise.
    """,
    examples=["http://example.com:8080/", "http://example.com:99999/"],
    cases=["http://h", "http://h:x", "http://h:0", "http://h:65535", "http://h:65536", "http://h:"],
    generate=lambda r: (
        f"https://{samples.host(r)}"
        f"{r.choice(['', ':http', f':{samples.port(r)}', f':{r.randint(60000, 99999)}'])}/"
    ),
    hints=[
        "Which line raises? Run the function on the second example and read the traceback.",
        "`.port` is a property: it is worked out, and checked, only when you read it.",
    ],
    mistakes={
        "`urlsplit` does not check the port. Reading `.port` does, outside your `try`.": (
            guarded_too_early
        ),
        "This accepts any digits, but a port stops at 65535.": digits_after_colon,
        "This takes port 0 for no port.": lambda url: port_or_none(url) or None,
    },
    buggy=guarded_too_early,
)


def merge_paths(base_path: str, ref_path: str) -> str:
    # rpartition gives "" for an empty base path, so that case gains its slash too.
    return base_path.rpartition("/")[0] + "/" + ref_path


MERGE_PATHS = Exercise(
    merge_paths,
    task="""
    RFC 3986 §5.2.3, for a base that has a host: keep the base's path up to and including its last
    `/`, and add the reference's path. An empty base path counts as `/`. Leave dot segments in. The
    reference's path is not empty and does not start with `/`.
    """,
    examples=[("/a/b", "../c"), ("/a/b/", "c")],
    cases=[("", "a"), ("/", "a"), ("/a", "b"), ("/a//", "b")],
    generate=lambda r: (
        samples.path(r, 0) + samples.maybe(r, "/"),
        samples.maybe(r, "./", "../") + samples.word(r),
    ),
    hints=[
        "`rpartition('/')` or `rfind('/')` finds the last slash.",
        "Try your function on the empty base path: the result must start with `/`.",
    ],
    mistakes={
        "This appends. Merging first drops what follows the base's last slash.": (
            lambda base, ref: base.removesuffix("/") + "/" + ref
        ),
        "With an empty base path this gives no leading slash, so the path would run into the host.": (
            lambda base, ref: base[: base.rfind("/") + 1] + ref
        ),
    },
    from_scratch=True,
)


def remove_dot_segments(path: str) -> str:
    segments = path.split("/")[1:]  # nothing comes before the first slash
    kept: list[str] = []
    for segment in segments:
        if segment == "..":
            kept = kept[:-1]  # harmless at the root
        elif segment != ".":
            kept.append(segment)
    if segments[-1] in (".", ".."):
        kept.append("")  # the path names a folder, so it ends in a slash
    return "/" + "/".join(kept)


def without_final_slash(path: str) -> str:
    result = remove_dot_segments(path)
    return (result.removesuffix("/") or "/") if path.endswith(("/.", "/..")) else result


def popping_blindly(path: str) -> str:
    kept: list[str] = []
    for segment in path.split("/")[1:]:
        if segment == "..":
            kept.pop()
        elif segment != ".":
            kept.append(segment)
    return remove_dot_segments(path)


REMOVE_DOT_SEGMENTS = Exercise(
    remove_dot_segments,
    task="""
    RFC 3986 §5.2.4, for paths that start with `/`. A `.` segment goes. A `..` segment goes and takes
    the segment before it along, if there is one. A path that ends in either ends in `/` afterwards.
    Every other segment stays, even an empty one.
    """,
    examples=["/a/b/c/./../../g", "/a/b/..", "/a/b/"],
    cases=[
        "/",
        "/.",
        "/..",
        "/../a",
        "/a/.",
        "/a//b",
        "/a//../b",
        "/a../b",
        "/.a/...",
        "/a/b/../../..",
    ],
    generate=lambda r: "".join(
        "/" + r.choice(["a", "b", "c", "d.e", "..f", ".", "..", "..", ""])
        for _ in range(r.randint(2, 7))
    ),
    hints=[
        "Split at `/` and keep a list of segments: append an ordinary one, and pop when you meet `..` in the path.",
        "`path.split('/')` starts with `''`, for the root. Set it aside so that `..` cannot pop it.",
        "If the last segment was `.` or `..`, append `''` before you join, to get the final slash.",
    ],
    mistakes={
        "This loses the final slash. A path that ends in `.` or `..` names a folder.": (
            without_final_slash
        ),
        "This drops empty segments, but in a URL `/a//b` is not `/a/b`.": (
            lambda path: remove_dot_segments(re.sub("/+", "/", path))
        ),
        "This treats the path as a file system would, dropping empty segments and the final slash.": (
            lambda path: posixpath.normpath(re.sub("/+", "/", path))
        ),
        "This pops when there is nothing to pop. At the root, `..` is simply dropped.": popping_blindly,
        "This deletes `..` but keeps the segment before it.": (
            lambda path: remove_dot_segments(re.sub(r"/\.\.(?=/|$)", "/.", path))
        ),
    },
    from_scratch=True,
)
