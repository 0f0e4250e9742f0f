"""A methods paragraph for a paper, written from a model's manifest."""

import re
from collections.abc import Sequence

from dw2v_core.analyses import verdict
from dw2v_core.analyses.request import Request
from dw2v_core.config import shell
from dw2v_core.config.installation import __version__
from dw2v_core.corpus.tokenizer import EDITION
from dw2v_core.corpus.word_lists import language_code, languages, stop_list
from dw2v_core.encoders.names import described
from dw2v_core.model import older_models, summary
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.scope import Scope

_YAO = (
    "Yao, Z., Sun, Y., Ding, W., Rao, N. and Xiong, H. (2018). Dynamic word embeddings for evolving semantic "
    "discovery. WSDM 2018."
)
HAMILTON = (
    "Hamilton, W. L., Leskovec, J. and Jurafsky, D. (2016). Diachronic word embeddings reveal statistical laws of "
    "semantic change. ACL 2016."
)


def methods_text(model: OpenModel, request: Request, notes: Sequence[str], captions: Sequence[str] = ()) -> str:
    sentences = [
        *_model_sentences(model),
        *scope_sentences(request.scope(model)),
        *notes,
        *_request_sentences(model, request),
        *request.verdicts(request.scope(model))["sentence"],
        f"The figure was made with dw2v {__version__}.",
    ]
    methods = " ".join(filter(None, sentences))
    caption = " ".join(each for each in captions if each not in methods)
    paragraphs = [methods, caption and f"Caption: {caption}", _record(model), "References", _YAO, *request.methods()[1]]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def shared_methods(views: Sequence[tuple[OpenModel, Request]]) -> tuple[list[str], list[str]]:
    """The paragraphs and references for several figures, in which nothing is said twice."""
    models = {model.manifest.key: model for model, _ in views}.values()
    paragraphs = [" ".join(filter(None, [*_model_sentences(model), f"{_record(model)}."])) for model in models]
    said = {""}
    for model, request in views:
        sentences = re.split(r"(?<=\.)\s+(?=[A-Z])", " ".join(_request_sentences(model, request)).strip())
        paragraphs.append(" ".join(each for each in dict.fromkeys(sentences) if each not in said))
        said.update(sentences)
    references = {_YAO, *(each for _, request in views for each in request.methods()[1])}
    paragraphs.append(f"The figures were made with dw2v {__version__}.")
    return list(filter(None, paragraphs)), sorted(references, key=str.casefold)


def _request_sentences(model: OpenModel, request: Request) -> list[str]:
    scope = request.scope(model)
    tested = (request.verdicts(scope)["verdict"] != verdict.UNTESTED).any()
    least = getattr(request, "min_count", 0)
    return [
        request.methods()[0],
        *_encoder_sentences(model, request),
        verdict.METHOD if tested else "",
        f"A word counts as present in a period from {least} occurrences." if least else "",
    ]


def scope_sentences(scope: Scope) -> list[str]:
    """The span and the documents that were chosen. A report gives them under each figure."""
    sentences = []
    if len(scope.periods) < len(scope.model.periods):
        sentences.append(
            f"The analysis covers {scope.span} ({len(scope.periods)} of {len(scope.model.periods)} periods)."
        )
    for each in scope.filters:
        relation = {"=": "", "<": "below ", "<=": "at most ", ">": "above ", ">=": "at least "}[each.sign]
        condition = f"{each.column} is {relation}{' or '.join(each.values)}"
        if each.negated:
            sentences.append(f"Documents whose {condition} were left out.")
        else:
            sentences.append(f"Only documents whose {condition} were used.")
    return sentences


def _record(model: OpenModel) -> str:
    settings = shell.command(model.settings.arguments()[1], shell.BASH)  # a paper reads the same from any machine
    record = f"Model {model.manifest.key}"
    return f"{record}; training settings: {settings}" if settings else record


def _encoder_sentences(model: OpenModel, request: Request) -> list[str]:
    """The request's own encoder, and those of the senses that its queries follow."""
    own = getattr(request.resolve_encoder(model), "encoder", None)
    names = dict.fromkeys(
        [own, *(step.encoder for track in request.tracks(request.scope(model)) for step in track.senses_followed)]
    )
    return [f"To tell senses apart, occurrences were encoded with {described(name)}." for name in names if name]


def _model_sentences(model: OpenModel) -> list[str]:
    facts, settings = summary.summary(model), model.settings
    span = f"{facts['periods']} periods, {facts['first period']} to {facts['last period']}"
    if not model.facts:
        origin = model.manifest.imported
        return [f"Vectors for {len(model):,} words in {span}, were imported ({origin})."]
    symbols = {"ridge": "λ", "tau": "τ", "gamma": "γ"}
    penalties = "".join(f", {symbol} = {facts[name]:g}" for name, symbol in symbols.items() if name in facts)
    weighting = {"paper": "", "weighted": "count-weighted ", "tapered": "count- and distance-weighted "}[
        str(settings.pmi)
    ]
    return [
        f"The corpus ({facts['source']}) holds {facts['documents']:,} documents and {facts['words']:,} words "
        f"in {span}.",
        "Exact duplicates within a period were removed." if settings.deduplicate else "",
        "Inflected forms were merged into lemmas with simplemma, without regard to context." if settings.lemmas else "",
        _stop_word_sentence(model),
        f"The vocabulary is {len(model):,} lower-cased words seen at least {facts['minimum count']} times.",
        f"Dynamic word embeddings (Yao et al., 2018) were fitted with dw2v {model.manifest.dw2v_version} to each "
        f"period's {weighting}positive pointwise mutual information, in a window of {settings.window} words.",
        f"The method was {facts['method']} (d = {facts['dimensions']}{penalties}, seed {settings.seed}).",
        "Frequent contexts were down-weighted. For each word and each step between periods, τ was scaled by the word's "
        "counts and by how far its contexts differed beyond their sampling variation."
        if settings.method == "adaptive" and not older_models.is_first_adaptive(model.manifest)
        else "",
        *model.manifest.notes,
    ]


def _stop_word_sentence(model: OpenModel) -> str:
    settings = model.settings
    stop = stop_list(
        settings.language, settings.stop_words, model.corpus.tokenizer.edition if model.corpus else EDITION
    )
    if not stop:
        return "No stop words were removed."
    if settings.stop_words:
        source = f"a custom list of {len(set(settings.stop_words)):,}"
    else:
        source = f"dw2v's {languages()[language_code(settings.language)].title()} list"
    sentence = f"Stop words ({source}) were removed before contexts were counted"
    exceptions = ", ".join(sorted(word for word in stop if word in model))
    return f"{sentence}, except: {exceptions}." if exceptions else f"{sentence}."
