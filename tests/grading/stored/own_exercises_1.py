"""A teacher's own exercise. Keep such a file away from the students: it has the solution."""

from urllib.parse import urlsplit

from urlkit.course import Exercise


def bucket_of(url: str) -> str:
    return urlsplit(url).netloc


BUCKET_OF = Exercise(
    bucket_of,
    task="Return the bucket of an `s3://` URL, as written. There is no query or fragment.",
    examples=["s3://photos/2027/cat.png", "s3://Backups"],
    cases=["s3://a/", "s3://a.b/c"],
    generate=lambda random: f"s3://Shop-{random.randrange(1000)}/{random.choice('abc')}",
    mistakes={"`.hostname` lower-cases the name.": lambda url: urlsplit(url).hostname},
)
