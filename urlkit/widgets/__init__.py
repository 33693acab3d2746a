"""The course's widgets. Each is a class that a notebook cell ends with, as in `Joiner()`."""

from urlkit.widgets.anatomy import Anatomy
from urlkit.widgets.connection import ConnectionBuilder
from urlkit.widgets.drill import JoinDrill
from urlkit.widgets.encoder import Encoder
from urlkit.widgets.funnel import Funnel
from urlkit.widgets.gate import LinkGate
from urlkit.widgets.grouper import LinkGrouper
from urlkit.widgets.ipv6 import IPv6Explorer
from urlkit.widgets.joiner import Joiner
from urlkit.widgets.origins import OriginComparer
from urlkit.widgets.path_editor import PathEditor
from urlkit.widgets.query_editor import QueryEditor
from urlkit.widgets.source import OnThisPython, Source
from urlkit.widgets.stepper import JoinStepper
from urlkit.widgets.three_parsers import ThreeParsers
from urlkit.widgets.wire import Wire

__all__ = [
    "Anatomy",
    "ConnectionBuilder",
    "Encoder",
    "Funnel",
    "IPv6Explorer",
    "JoinDrill",
    "JoinStepper",
    "Joiner",
    "LinkGate",
    "LinkGrouper",
    "OnThisPython",
    "OriginComparer",
    "PathEditor",
    "QueryEditor",
    "Source",
    "ThreeParsers",
    "Wire",
]
