"""What a model can do, and the reason where it cannot. Ask with `OpenModel.can` and `OpenModel.require`."""

from enum import Enum

from dw2v_core.config.settings import Settings
from dw2v_core.corpus.store import Corpus
from dw2v_core.errors import named
from dw2v_core.model.manifest import Manifest

VERDICTS_FILE = "verdicts.parquet"


class Capability(Enum):
    """Each value completes the sentence "This analysis needs …"."""

    TEXT = "the original text"
    METADATA = "metadata about the documents"
    COUNTS = "word counts"
    PHRASE_SEARCH = "a search of the whole text"  # for phrases, and for words without a vector
    QUERY_VECTORS = "a vector solved from chosen occurrences"  # for a phrase, a sense or a filtered word
    MOVES = "vectors that move through one space"
    STORED_VERDICTS = "verdicts that were stored with the model"


def find_obstacles(manifest: Manifest, settings: Settings, corpus: Corpus | None) -> dict[Capability, str]:
    """The capabilities that a model lacks. Each reason completes the sentence "It needs the original text, and …"."""
    obstacles = {}
    if corpus is None:
        obstacles[Capability.TEXT] = manifest.no_text
        obstacles[Capability.METADATA] = manifest.no_text
        obstacles[Capability.PHRASE_SEARCH] = manifest.no_text
        obstacles[Capability.QUERY_VECTORS] = manifest.no_text
    else:
        if not corpus.columns:
            obstacles[Capability.METADATA] = (
                "this corpus has no metadata. Train on a table with a column such as party, country or author"
            )
        if not corpus.is_searchable:
            obstacles[Capability.PHRASE_SEARCH] = "this model was split by your own tokenizer, which is not stored"
        if not settings.traits.fixed_contexts:
            obstacles[Capability.QUERY_VECTORS] = (
                f"the {settings.method} method has vectors only for single words of the vocabulary. "
                f"Train again with {named('method', 'adaptive')}"
            )
    if "counts.npy" not in manifest.files:
        obstacles[Capability.COUNTS] = "these imported vectors have none"
    if settings.traits.local_maps or not settings.traits.moves:
        obstacles[Capability.MOVES] = f"the {settings.method} method's vectors cannot show how far a word moved"
    if VERDICTS_FILE not in manifest.files:
        obstacles[Capability.STORED_VERDICTS] = "this model holds none"
    return obstacles
