"""Hypothesis strategies that assemble URLs from the pieces most likely to go wrong."""

from hypothesis import strategies as st


def glued(pieces, max_size=8):
    return st.lists(st.sampled_from(pieces), max_size=max_size).map("".join)


def one_of(*options):
    return st.sampled_from(options)


PIECES = [
    *"/?#:@[]%.;&=+\\ \t\n,_-aB10中ß。：\u00ad\u200d\u05d0\ud800\x00",
    *"// .. ../ :: %2e %2F %41 %25 %D6 %e4%b8%ad xn-- http: https:// redis:// 0x7f :80".split(),
    *"example.com 2001:db8::1 192.0.2.1 [::1] [fe80::1%25Eth0] utm_x=1".split(),
]
noise = glued(PIECES, 12)
paths = glued(["/", "/", "a", "b", ".", "..", "../", ":", ";x"])
tails = st.tuples(one_of("", "", "?", "?q", "?r/../"), one_of("", "", "#", "#f")).map("".join)
references = st.tuples(one_of("", "", "", "", "//h", "//", "s:", "http://h"), paths, tails).map(
    "".join
)
bases = st.tuples(
    one_of("http://h", "http://h/", "s3://g/", "//h/", "s:", "s:/"), paths, tails
).map("".join)
urls = st.one_of(
    noise,
    st.tuples(one_of("https://", "redis://", "HTTP://example.com/", "//"), noise).map("".join),
)
