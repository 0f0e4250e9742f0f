"""Train on the New York Times headlines, and pack the vectors, counts and verdicts as the built-in model `headlines`.

The file is large and lives in git, so run this only when the default method changes.
"""

import argparse
import re

import dw2v_core as dw2v
from dw2v_core.analyses.changes.ranking import every_word
from dw2v_core.analyses.gallery import papers_queries
from dw2v_core.corpus.facts import Outline, SourceFacts
from dw2v_core.model import headlines
from dw2v_core.model.model import opened
from dw2v_core.uses.scope import Scope

COMMONEST = 18_000  # as many as fit in 15 MB
CREDIT = "Headlines of the New York Times, as collected in sami-amer/headline-effects"
NO_TEXT = (
    "the headlines model has only vectors and counts, since the headlines are copyrighted. "
    "To get text of your own, run: dw2v download nyt --from 1997 --to 2021"
)

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("source", help="the folder nyt_headlines")
papers_words = sorted({re.sub(r"-\d+$", "", query) for query in papers_queries()})

model = opened(dw2v.train(parser.parse_args().source, "1y", text="text", keep_words=papers_words))
kept = sorted({*range(COMMONEST), *model.exact_ids(papers_words).tolist()})
facts = model.text("Packing").facts
details = {
    "periods": model.manifest.periods,
    "settings": model.manifest.settings,
    "penalties": model.manifest.penalties,
    "adaptive_edition": model.manifest.adaptive_edition,
    "corpus": Outline(
        source=SourceFacts(credit=CREDIT), documents=facts.documents, words=facts.words, min_count=facts.min_count
    ),
    "no_text": NO_TEXT,
    "notes": [f"These are the rounded vectors of the {COMMONEST:,} commonest words and the paper's examples."],
}
headlines.pack(headlines.PACKED, model.names(kept), model.vectors[:, kept], model.counts[:, kept], details)
verdicts = every_word(Scope(model)).iloc[kept].assign(id=range(len(kept)))
measures = verdicts.select_dtypes("floating").columns.drop("p")
verdicts[measures] = verdicts[measures].round(4)
verdicts.to_parquet(headlines.VERDICTS, index=False, compression="zstd")
print(f"{headlines.PACKED}: {headlines.PACKED.stat().st_size / 1e6:.1f} MB")
