"""A teacher's own exercise. Keep such a file away from the students: it has the solution."""

from urllib.parse import urlsplit

from urlkit.course import Exercise, Rule


def bucket_of(url: str) -> str:
    return urlsplit(url).netloc


BUCKET_OF = Exercise(
    bucket_of,
    task="Return the bucket of an `s3://` URL, as written. There is no query or fragment.",
    examples=["s3://photos/2027/cat.png", "s3://Backups"],
    rules=[
        Rule("The bucket is what follows `s3://`.", ["s3://a", "s3://photos"]),
        Rule("The bucket ends at the first `/`.", ["s3://a«/»", "s3://a«/b/c»", "s3://a.b«/c»"]),
        Rule(
            "The bucket comes back as written.",
            ["s3://«a→A»", "s3://a«-1.b»/c"],
            {"`.hostname` lower-cases the name.": lambda url: urlsplit(url).hostname},
        ),
    ],
    hints=["Which component of the URL is the bucket?", "Compare `.netloc` with `.hostname`."],
)
