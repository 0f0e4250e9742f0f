"""Train the sense projection of the English encoder on SemCor 3.0 and WordNet 3.0. It needs the extra `encoders`.

The loss is supervised contrastive among the uses of one word, plus the cross-entropy of WordNet's supersenses.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import torch
from torch import nn

from dw2v_core.encoders import language_models, projection
from dw2v_core.encoders.contexts import window
from dw2v_core.encoders.names import ENGLISH, source_of

COLUMNS = ["word", "key", "document", "use"]  # a key starts as WordNet's: part of speech, supersense, number
MOST_OF_A_SENSE, EPOCHS, BATCH, TEMPERATURE, SUPERSENSES = 12, 6, 256, 0.15, 45
SCALE = 10  # of the inputs, which are unit vectors


def semcor(folder: Path) -> Iterator[tuple]:
    """Single nouns, verbs and adjectives, without names."""
    for file in sorted(folder.glob("brown*/tagfiles/*.xml")):
        text, tagged = "", []
        for token in (each for each in ElementTree.parse(file).iter() if each.tag in ("wf", "punc")):
            text += " " * (token.tag == "wf")
            spelled, key = token.text.replace("_", " "), token.get("lexsn", "")
            if re.fullmatch("[1235][^;]+", key) and token.get("lemma") and not token.get("pn") and " " not in spelled:
                tagged.append((token.get("lemma"), re.sub("^5", "3", key), len(text), len(text) + len(spelled)))
            text += spelled
        for word, key, start, end in tagged:
            yield word, key, file.name, window(text[max(start - 300, 0) : start], text[start:end], text[end:][:300])


def wordnet(folder: Path) -> Iterator[tuple]:
    """Each sense's examples, and its definition as one more use. Only a definition has no document."""
    for part, name in enumerate(("noun", "verb", "adj"), 1):
        for line in re.findall(r"(?m)^\d.*", (folder / f"data.{name}").read_text()):
            head, gloss = line.split("| ", 1)
            synset, supersense, _, count, *fields = head.split()
            words = [re.sub(r"\(.*", "", each).replace("_", " ").lower() for each in fields[: 2 * int(count, 16) : 2]]
            for word, number in zip(words, fields[1::2], strict=False):
                if not word.isalpha() or len(word) < 3:
                    continue
                # SemCor numbers adjectives in another way, so here they are a part of speech of their own.
                key = f"{part}:{supersense}:{int(number, 16):02}::" if part < 3 else f"a:{supersense}:{synset}"
                described = [*[each for each in words if each != word][:3], gloss.split('"')[0].strip("; ")]
                yield word, key, None, window("", word, ": " + ", ".join(described))
                stem = word.rstrip("ey") if len(word) > 3 else word
                for example in re.findall('"([^"]+)"', gloss):
                    if found := re.search(rf"\b{stem}\w{{0,4}}\b", example, re.IGNORECASE):
                        yield word, key, example, (example, found.span())


def tagged_uses(semcor_folder: Path, wordnet_folder: Path) -> pd.DataFrame:
    """Of the words that have several senses, and some use in running text."""
    corpus = pd.DataFrame(semcor(semcor_folder), columns=COLUMNS).sample(frac=1, random_state=0)
    corpus = corpus.groupby(["word", "key"]).head(MOST_OF_A_SENSE)
    uses = pd.concat([corpus, pd.DataFrame(wordnet(wordnet_folder), columns=COLUMNS)], ignore_index=True)
    uses["word"] += " " + uses["key"].str[0]
    words = uses.groupby("word")
    uses = uses[(words["key"].transform("nunique") > 1) & (words["document"].transform("count") > 0)]
    return uses.assign(document=uses["document"].fillna(uses["word"] + uses["key"])).reset_index(drop=True)


def trained(uses: pd.DataFrame, inputs: torch.Tensor) -> nn.Sequential:
    torch.manual_seed(0)
    word, sense, document = (
        torch.tensor(uses.groupby(by).ngroup().to_numpy()) for by in ("word", ["word", "key"], "document")
    )
    supersense = torch.tensor(uses["key"].str[2:4].astype(int).to_numpy())
    layers = nn.Dropout(0.15), nn.Linear(inputs.shape[1], 512), nn.ReLU(), nn.Dropout(0.1), nn.Linear(512, 128)
    network, tagger = nn.Sequential(*layers), nn.Linear(128, SUPERSENSES)
    steps, of_word = len(uses) // BATCH, list(uses.groupby("word").indices.values())
    optimizer = torch.optim.AdamW([*network.parameters(), *tagger.parameters()], weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.002, total_steps=EPOCHS * steps)
    for _ in range(EPOCHS):
        for rows in np.array_split(np.concatenate([of_word[each] for each in torch.randperm(len(of_word))]), steps):
            outputs = network(inputs[rows])
            directions = nn.functional.normalize(outputs)
            # Uses in one document share their topic, and would teach that.
            rivals = (word[rows, None] == word[rows]) & (document[rows, None] != document[rows])
            alike = rivals & (sense[rows, None] == sense[rows])
            chances = (directions @ directions.T / TEMPERATURE - 1e4 * ~rivals).log_softmax(1)
            contrast = -((chances * alike).sum(1) / alike.sum(1).clamp(1))[alike.any(1)].mean()
            optimizer.zero_grad()
            (contrast + nn.functional.cross_entropy(tagger(outputs), supersense[rows]) / 2).backward()
            optimizer.step()
            schedule.step()
    return network


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("semcor", type=Path, help="SemCor as NLTK has it, with brown1/, brown2/ and brownv/")
parser.add_argument("wordnet", type=Path, help="the folder with data.noun, data.verb and data.adj")
options = parser.parse_args()
uses = tagged_uses(options.semcor, options.wordnet)
print(f"Encoding {len(uses):,} uses of {uses['word'].nunique():,} words.")
vectors = language_models.load(source_of(ENGLISH), "", np.append)(*zip(*uses["use"], strict=True))
hidden, *others = (each.detach().numpy() for each in trained(uses, SCALE * torch.tensor(vectors)).parameters())
np.savez(projection.FILE, *(each.astype(np.float16) for each in (SCALE * hidden, *others)))
