"""A small corpus whose history is known."""

import numpy as np
import pandas as pd

YEARS = range(2000, 2008)
TURN = 2004
AWKWARD = ["<b>x</b>", "$a_$", "![](x)", "=1+1"]
TOPICS = {
    "fruit": "pear plum cherry peach orchard harvest juice ripe basket tart cider blossom",
    "computer": "laptop software keyboard screen chip server code printer modem pixel browser disk",
    "government": "senate veto ballot cabinet speech treaty law campaign minister decree vote summit",
    "sea": "ship harbour sail anchor wave tide mast crew whale reef storm deck",
    "music": "violin piano chord melody choir drum opera tempo flute concert song stage",
    "farm": "barn tractor wheat cattle plough fence hay goat meadow silo hen mule",
}
TOPICS = {name: words.split() for name, words in TOPICS.items()}


def planted_corpus(seed=0, documents_a_year=360):
    """In 2004 "apple" moves from fruit to computers, "bruno" replaces "alden" in government, and "internet"
    appears. "lighthouse" is a sea word that is missing from 2003. Every other word keeps its topic."""
    random = np.random.default_rng(seed)
    rows = []
    for year in YEARS:
        late = year >= TURN
        extra = {name: [] for name in TOPICS}
        extra["computer" if late else "fruit"].append("Apple")
        extra["computer"] += ["internet"] * late
        extra["sea"] += ["lighthouse"] * (year != 2003)
        for number in range(documents_a_year):
            topic = list(TOPICS)[number % len(TOPICS)]
            words = list(random.choice(TOPICS[topic] + extra[topic], 8))
            if topic == "government" and random.random() < 0.6:
                words[3:3] = ["president", "Bruno" if late else "Alden"]
            text = f"The {' '.join(words[:3])} and {' '.join(words[3:])}."
            rows.append({"date": f"{year}-{number % 12 + 1:02}-15", "text": text, "section": topic})
    return pd.DataFrame(rows)


def uses_of(word, topic, counts, form="{0} {1} {2} {word} {3} {4} {5}", **columns):
    random = np.random.default_rng(len(word) + len(topic))
    years = np.repeat(list(counts), list(counts.values()))
    texts = [form.format(*random.choice(TOPICS.get(topic) or topic.split(), 6), word=word) for _ in years]
    return pd.DataFrame({"date": [f"{year}-06-01" for year in years], "text": texts, "section": topic} | columns)
