"""Two exercises of a teacher's own: one has hints, and the other raises URLError."""

from urlkit import parse
from urlkit.course import Exercise


def bucket_of(url: str) -> str:
    return url.split("/")[2]


def port_of(url: str) -> int | None:
    return parse(url).port


BUCKET_OF = Exercise(
    bucket_of,
    task="Return the bucket of an `s3://` URL, as written.",
    examples=["s3://photos/2027/cat.png", "s3://Backups"],
    hints=['It is not the <b>"path"</b>.', "数一数 the slashes."],
)
PORT_OF = Exercise(
    port_of,
    task="Return the port, or raise `URLError` if it is not one.",
    examples=["http://a:81/", "http://a:x/"],
    cases=["http://a/", "http://a:65536/"],
)
