"""The one reader: tables, text files, archives and DataFrames become shards of dated documents."""

from dw2v_core.corpus.reading.catalogue import Catalogue
from dw2v_core.corpus.reading.dates import parse_date
from dw2v_core.corpus.reading.discovery import Source, find_catalogues, find_inputs
from dw2v_core.corpus.reading.documents import read_input
from dw2v_core.corpus.reading.inputs import Input
from dw2v_core.corpus.reading.report import Report, describe_skipped

__all__ = [
    "Catalogue",
    "Input",
    "Report",
    "Source",
    "describe_skipped",
    "find_catalogues",
    "find_inputs",
    "parse_date",
    "read_input",
]
