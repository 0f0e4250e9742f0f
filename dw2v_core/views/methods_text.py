"""A methods paragraph for a paper, written from a model's manifest."""

import shlex

from dw2v_core.corpus.stop_lists import language_code, languages, stop_list
from dw2v_core.model import summary
from dw2v_core.model.model import Model
from dw2v_core.version import __version__
from dw2v_core.views.requests import View

_YAO = (
    "Yao, Z., Sun, Y., Ding, W., Rao, N. and Xiong, H. (2018). Dynamic word embeddings for evolving semantic "
    "discovery. WSDM 2018."
)
_HAMILTON = (
    "Hamilton, W. L., Leskovec, J. and Jurafsky, D. (2016). Diachronic word embeddings reveal statistical laws of "
    "semantic change. ACL 2016."
)
_DUBOSSARSKY = (
    "Dubossarsky, H., Weinshall, D. and Grossman, E. (2017). Outta control: laws of semantic change and inherent "
    "biases in word representation models. EMNLP 2017."
)
_TIXIER = (
    "Tixier, A., Malliaros, F. and Vazirgiannis, M. (2016). A graph degeneracy-based approach to keyword "
    "extraction. EMNLP 2016."
)
_OPENTSNE = (
    "Poličar, P. G., Stražar, M. and Zupan, B. (2024). openTSNE: a modular Python library for t-SNE "
    "dimensionality reduction and embedding. Journal of Statistical Software 109(3)."
)
_KEYWORDS = "Keywords come from a graph of words (Tixier et al., 2016).", [_TIXIER]
_BY_VIEW: dict[str, tuple[str, list[str]]] = {
    "trajectory": ("Neighbours are the nearest words by cosine.", []),
    "popularity": ("Popularity is the vector's norm, shown with uses per million words.", []),
    "equivalence": ("Equivalents are the words of each period nearest by cosine to the query's vector.", []),
    "changes": (
        "Where the corpus allows, each word's documents were permuted across periods 40 times, with "
        "Benjamini–Hochberg control at 5%; effects are robust z-scores among words of like frequency.",
        [],
    ),
    "laws": (
        "Exponents (Hamilton et al., 2016) were fitted by least squares with period effects and errors clustered by "
        "word, and again on shuffled dates (Dubossarsky et al., 2017).",
        [_HAMILTON, _DUBOSSARSKY],
    ),
    "compare": ("Similarity and displacement are cosines, as in Hamilton et al. (2016).", [_HAMILTON]),
    "keywords": _KEYWORDS,
    "keyword-timeline": _KEYWORDS,
}


def methods_text(model: Model, view: View) -> str:
    sentence, references = _BY_VIEW.get(view.name, ("", []))
    sentences = [*_model_sentences(model), sentence]
    if getattr(view, "min_count", 0):
        sentences.append(f"A word counts as present in a period from {view.min_count} uses.")  # type: ignore[attr-defined]
    if getattr(view, "intervals", False):
        sentences.append("Intervals are ±1.96 standard deviations over 100 resamplings of the documents.")
    if getattr(view, "projection", "") == "tsne":
        sentences.append("The map is t-SNE (Poličar et al., 2024) on cosine affinities blended with the path's links.")
        references = [*references, _OPENTSNE]
    sentences.append(f"The figure was made with dw2v {__version__}.")
    settings = shlex.join(model.settings.arguments()[1])
    record = f"Model {model.manifest['key']}" + f"; training settings: {settings}" * bool(settings)
    return "\n\n".join([" ".join(filter(None, sentences)), record, "References", _YAO, *references]) + "\n"


def _model_sentences(model: Model) -> list[str]:
    facts, settings = summary.summary(model), model.settings
    span = f"{facts['periods']} periods, {facts['first period']} to {facts['last period']}"
    if model.corpus is None:
        origin = model.manifest["imported"]
        return [f"Vectors for {len(model):,} words in {span}, were imported ({origin})."]
    symbols = {"ridge": "λ", "tau": "τ", "gamma": "γ"}
    penalties = "".join(f", {symbol} = {facts[name]:g}" for name, symbol in symbols.items() if name in facts)
    weighting = {"paper": "", "weighted": "count-weighted ", "tapered": "count- and distance-weighted "}[
        str(settings.pmi)
    ]
    return [
        f"The corpus ({facts['source']}) holds {facts['documents']:,} documents and {facts['words']:,} words "
        f"in {span}.",
        "Exact duplicates within a period were removed." * settings.deduplicate,
        _stop_word_sentence(model),
        f"The vocabulary is {len(model):,} lower-cased words seen at least {facts['minimum count']} times.",
        f"Dynamic word embeddings (Yao et al., 2018) were fitted with dw2v {model.manifest['dw2v_version']} to each "
        f"period's {weighting}positive pointwise mutual information, in a window of {settings.window} words.",
        f"The method was {facts['method']} (d = {facts['dimensions']}{penalties}, seed {settings.seed}).",
    ]


def _stop_word_sentence(model: Model) -> str:
    settings = model.settings
    stop = stop_list(settings.language, settings.stop_words)
    if not stop:
        return "No stop words were removed."
    if settings.stop_words:
        source = f"a custom list of {len(set(settings.stop_words)):,}"
    else:
        source = f"dw2v's {languages()[language_code(settings.language)].title()} list"
    kept = ", ".join(sorted(word for word in stop if word in model))
    return f"Stop words ({source}) were removed before contexts were counted" + f", except: {kept}" * bool(kept) + "."
