"""From the paths that the user named to one source of vectors, with its periods in order."""

import dataclasses
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from dw2v_core.corpus.periods import MOST_PERIODS, in_order, natural_order
from dw2v_core.errors import Dw2vError, listed, named
from dw2v_core.exchange import histwords, matlab, parquet, word2vec
from dw2v_core.exchange.sources import Source

_DATE = re.compile(r"(?<!\d)\d{4}(?:s(?![a-z])|[-–_]\d{4}|-Q[1-4]|-\d\d)?(?![\dd])")
_NOT_VECTORS = (".", "readme", "license", "licence")
_GENSIM = (".model", ".kv", ".wordvectors")
_SUPPORTED = "Give word2vec files (.txt, .vec, .bin, also .gz), a HistWords folder, .mat files, or an exported table."


def find_source(paths: Sequence[Path], words: Path | None, labels: Sequence[str] | None) -> Source:
    files = list(dict.fromkeys(file for path in paths for file in _files_at(path)))
    kinds = {_kind(file) or "word2vec" for file in files}
    if len(kinds) != 1:
        found = f"These are of several kinds ({', '.join(sorted(kinds))})" if kinds else "Nothing to import"
        raise Dw2vError(f"{found}. {_SUPPORTED}")
    _check_period_count(len(files))
    kind = kinds.pop()
    source = _source_of(kind, files, words)
    _check_period_count(len(source.labels))
    if kind == "word2vec":
        for period in source.periods:
            period.dimensions()  # reads the header, so that a file of the wrong kind is reported first
    if len(source.labels) < 2:
        raise Dw2vError(f"{files[0]} holds fewer than two periods, and change needs two. Give a file for each period.")
    if labels is not None:
        if len(labels) != len(source.labels) or not all(labels):
            raise Dw2vError(
                f"{named('periods')} needs {len(source.labels)} names, one for each of {listed(source.labels)}. "
                "Give them in that order, with commas between."
            )
        notes = [note for note in source.notes if named("periods") not in note]
        source = dataclasses.replace(source, labels=list(labels), notes=notes)
    elif kind != "Parquet":  # a table keeps its own order
        ranks = {period.label: rank for rank, period in enumerate(in_order(source.labels))}
        pairs = sorted(zip(source.labels, source.periods, strict=True), key=lambda pair: ranks[pair[0]])
        source = dataclasses.replace(source, labels=[pair[0] for pair in pairs], periods=[pair[1] for pair in pairs])
    if repeated := [label for label, count in Counter(source.labels).items() if count > 1]:
        raise Dw2vError(
            f"Two periods are called {repeated[0]}. Give one file a period, or name them with {named('periods')}."
        )
    return source


def _source_of(kind: str, files: list[Path], words: Path | None) -> Source:
    if kind == "MATLAB":
        return matlab.matlab_source(files, words)
    if words:
        raise Dw2vError(f"{named('words')} is for .mat files; {kind} files bring their own words. Leave it out.")
    if kind == "HistWords":
        return histwords.histwords_source([file for file in files if file.suffix == ".npy"] or files)
    if kind == "Parquet":
        if len(files) > 1:
            raise Dw2vError("An exported Parquet table holds all its periods. Import one table at a time.")
        return parquet.parquet_source(files[0])
    return Source("word2vec files", _labels(files), [word2vec.Word2vecFile(file) for file in files], files, False)


def _check_period_count(periods: int) -> None:
    if periods > MOST_PERIODS:
        raise Dw2vError(f"That makes {periods:,} periods, and the limit is {MOST_PERIODS}. Import fewer.")


def _kind(path: Path) -> str | None:
    if path.name.endswith(histwords.ENDING):
        return "HistWords"
    if word2vec.EXTENSION.search(path.name):
        return "word2vec"
    return {".mat": "MATLAB", ".parquet": "Parquet"}.get(path.suffix.lower())


def _files_at(path: Path) -> list[Path]:
    if path.is_file():
        # A shell pattern names both halves of a HistWords period.
        return [path.with_name(re.sub(r"-vocab\.pkl$", histwords.ENDING, path.name))]
    if not path.is_dir():
        raise Dw2vError(f"There is no file or folder {path}. Check the path.")
    if (path / "vectors.npy").exists():
        raise Dw2vError(f"{path} is a dw2v model already. Open it with: dw2v app FOLDER")
    # The published downloads keep their vectors one folder down.
    for folder in (path / "embeddings", path / "sgns", path):
        files = [file for file in folder.glob("*") if _kind(file) and not file.name.lower().startswith(_NOT_VECTORS)]
        if any(_kind(file) in ("MATLAB", "HistWords") for file in files):  # a .txt beside these is a list or a note
            files = [file for file in files if _kind(file) != "word2vec"]
        if files:
            return sorted(files, key=lambda file: natural_order(file.name))
    if models := sorted(file for file in path.glob("*") if file.suffix in _GENSIM):
        return models  # the word2vec reader refuses these, and says how to convert them
    raise Dw2vError(f"There are no vectors in {path}. {_SUPPORTED}")


def _labels(files: list[Path]) -> list[str]:
    """The date in which the names differ, or else the names themselves, or else those of their folders."""
    names = [word2vec.EXTENSION.sub("", file.name) for file in files]
    if len(set(names)) == 1 and len({file.parent.name for file in files}) == len(files):
        names = [file.parent.name for file in files]
    dates = [set(_DATE.findall(name)) for name in names]
    common = set.intersection(*dates)
    labels = [min(own).replace("_", "-") for each in dates if len(own := each - common) == 1]
    if len(set(labels)) < len(names):
        return names
    return [re.sub(r"-(?=\d{4})", "–", label) for label in labels]
