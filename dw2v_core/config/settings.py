"""Everything a user can choose about training: the source of the flags, the form and the cache keys."""

import dataclasses
from dataclasses import dataclass
from pathlib import PureWindowsPath
from typing import Any

from dw2v_core.config.options import Options, option
from dw2v_core.errors import Dw2vError, named


@dataclass(frozen=True)
class Method:
    """What a way of training is, and what it can do."""

    description: str
    solver: str  # its function in training/methods.py
    smoothing: float | None = None  # the default, if it smooths through time at all
    pmi: str = "weighted"
    fixed_contexts: bool = False  # W is the pooled embedding, so a word can be solved again alone
    learns_contexts: bool = False  # W is solved too, and γ ties it to U
    moves: bool = True  # a word's vector differs between periods
    local_maps: bool = False  # a query needs a map of its own from one period to another
    reranks: bool = False  # equivalents are ordered by more than their cosine


METHODS = {
    "adaptive": Method(
        "one shared space, smoothed through time as far as each word's evidence allows",
        "adapted",
        smoothing=3.0,
        fixed_contexts=True,
        reranks=True,
    ),
    "anchored": Method(
        "every period is fitted to one pooled embedding, and smoothed through time",
        "anchored",
        smoothing=2.0,
        fixed_contexts=True,
    ),
    "dw2v": Method(
        "the joint objective of Yao et al. (2018), equation 6", "joint", smoothing=0.3, learns_contexts=True
    ),
    "static": Method("a baseline with one vector a word for all periods", "static", moves=False),
    "aligned": Method("a baseline with each period trained alone, then rotated onto the one before", "separate"),
    "transformed": Method(
        "a baseline with each period trained alone, and a local map fitted to each query", "separate", local_maps=True
    ),
}
_IMPORTED = Method("vectors trained elsewhere", solver="")

# A word used fewer times than this in a period is no answer for it.
MIN_USES = 3

# Settings that may be given as a file of words.
WORD_LISTS = ("stop_words", "phrase_list", "keep_words")

# A preset or a method fills in only what the user left open.
_PAPER = {"method": "dw2v", "pmi": "paper", "dimensions": 50, "tau": 50.0, "gamma": 50.0, "passes": 5}
_DEFAULTS = {"method": "adaptive", "dimensions": 128, "passes": 5}


@dataclass(frozen=True, kw_only=True)
class Settings(Options):
    """The settings with which a model is trained.

    Give any of these fields to `train` as a keyword argument. `Model.settings` holds the values that a model was
    trained with. A field whose default is None or empty is chosen by dw2v or left unused. The fields are also the flags
    of `dw2v train`, where `start` and `end` are called `--from` and `--to`.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> model.settings.method, model.settings.dimensions
    """

    text: tuple[str, ...] = option((), "text column", usage="; repeat it to join several", stage="read")
    date: str | None = option(None, "date column", stage="read")
    metadata: str | None = option(
        None, "a table of the documents' dates or groups, joined by file name or an id column", stage="read", file=True
    )
    date_order: str | None = option(
        None, "whether 03/04/2020 is day first or month first", choices=("dmy", "mdy"), stage="read"
    )
    encoding: str = option("utf-8", "text encoding of the files, such as cp1252 or utf-16", stage="read")
    where: tuple[str, ...] = option((), "keep only rows with COLUMN=VALUE", usage="; may be repeated", stage="read")
    start: str | None = option(None, "first year or date to keep", stage="read")
    end: str | None = option(None, "last year or date to keep", stage="read")
    period_column: str | None = option(None, "column whose labels are the periods", stage="read")

    pretokenized: bool = option(False, "the text is already split into words by spaces", stage="tokens")
    language: str = option(
        "auto", "language of the stop list: auto (that of the text), en, fr, de, …, or none", stage="tokens"
    )
    stop_words: tuple[str, ...] = option(
        (), "your own stop list, used instead", usage=": a file, or words and commas", stage="tokens"
    )
    lemmas: bool = option(False, "merge a word's inflected forms, in the stop list's language", stage="tokens")
    phrases: bool = option(False, "learn two-word phrases such as 'climate change'", stage="tokens")
    phrase_list: tuple[str, ...] = option(
        (), "phrases to treat as one word", usage=": a file, or phrases and commas", stage="tokens"
    )

    period: str = option("auto", "1y, 5y, 10y, 1q, 1m, or edges such as 1900,1945,1990", stage="corpus")
    period_order: tuple[str, ...] = option(
        (), "the labels of the period column, earliest first, with commas between", stage="corpus"
    )
    keep_words: tuple[str, ...] = option(
        (), "words kept however rare or common", usage=": a file, or words and commas", stage="corpus"
    )
    deduplicate: bool = option(
        False, "count a document once if its words recur exactly within a period", stage="corpus"
    )
    min_count: int | None = option(
        None,
        "minimum number of occurrences of a word (default: from the corpus size)",
        bounds=(1, 10**9),
        stage="corpus",
    )
    max_words: int = option(50_000, "largest vocabulary", bounds=(2, 500_000), stage="corpus")

    window: int = option(5, "words on each side that count as context", bounds=(1, 50), stage="count")
    pmi: str | None = option(
        None,
        "tapered (nearer words count more), weighted, or the paper's equation 1",
        choices=("tapered", "weighted", "paper"),
        stage="count",
    )

    dimensions: int | None = option(None, "length of a vector (default 128)", bounds=(2, 1000), stage="pool")
    seed: int = option(0, "seed of the random start", bounds=(0, 2**32 - 1), stage="pool")

    method: str | None = option(None, "how periods are tied together", choices=tuple(METHODS), stage="solve")
    preset: str | None = option(None, "the paper's own settings", choices=("paper",), stage="solve")
    smoothing: float | None = option(
        None,
        "τ, the strength of smoothing between periods, relative to the corpus's scale",
        bounds=(0, 10**6),
        stage="solve",
    )
    tau: float | None = option(None, "τ itself, instead of the smoothing", bounds=(0, 10**12), stage="solve")
    ridge: float = option(10.0, "λ, the penalty on vector length", bounds=(0, 10**12), stage="solve")
    gamma: float | None = option(
        None, "γ, the penalty that ties U to W (dw2v; default τ)", bounds=(0, 10**12), stage="solve"
    )
    passes: int | None = option(None, "passes of the dw2v solver (default 5)", bounds=(1, 1000), stage="solve")

    @property
    def traits(self) -> Method:
        """The method's record. A model's settings name no method only if its vectors were imported."""
        return METHODS[self.method] if self.method else _IMPORTED

    def resolved(self) -> "Settings":
        """These settings with the preset's and the method's values filled in."""
        if self.tau is not None and self.smoothing is not None:
            raise Dw2vError(f"{named('tau')} and {named('smoothing')} set the same thing. Give one of them.")
        values = dataclasses.asdict(self)
        for name, value in (_DEFAULTS | (_PAPER if self.preset else {})).items():
            if values[name] is None and not (name == "tau" and self.smoothing is not None):
                values[name] = value
        method = METHODS[values["method"]]
        if values["tau"] is None and values["smoothing"] is None:
            values["smoothing"] = method.smoothing
        values["pmi"] = values["pmi"] or method.pmi
        return Settings(**values)

    def recorded(self) -> "Settings":
        """As a model keeps and states them: a file by its name, without the folders that lead to it."""
        files = {each.name: getattr(self, each.name) for each in dataclasses.fields(self) if "file" in each.metadata}
        # A Windows path is split at both kinds of slash, and the model may come from either system.
        names: dict[str, Any] = {name: PureWindowsPath(path).name or path for name, path in files.items() if path}
        return dataclasses.replace(self, **names)

    def of_stage(self, *stages: str) -> dict[str, Any]:
        fields = dataclasses.fields(self)
        return {field.name: getattr(self, field.name) for field in fields if field.metadata["stage"] in stages}
