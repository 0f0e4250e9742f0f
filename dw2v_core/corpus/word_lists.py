"""Lists of words: the user's own, and the stop lists of words too common to carry meaning."""

import functools
import os
import re
from pathlib import Path

import stop_words

from dw2v_core.corpus.tokenizer import EDITION, Tokenizer
from dw2v_core.disk.storage import explained_disk_errors, user_path
from dw2v_core.errors import Dw2vError, named

_LISTS = Path(__file__).with_name("stop_lists")  # for languages whose list in the library has content words

# Function words only. The libraries' English lists drop words such as interest, bill, system and fire.
_ENGLISH = """
a an the this that these those some any each every either neither no all both few many much more most less
least several such other another own same i me my mine myself we us our ours ourselves you your yours yourself
yourselves he him his himself she her hers herself it its itself they them their theirs themselves thou thee
thy ye who whom whose which what whoever whatever whichever someone something anyone anything everyone
everything nobody nothing none am is are was were be been being have has had having hath do does did doing can
cannot could may might must shall should will would ought about above across after against along amid among
amongst around as at before behind below beneath beside besides between beyond by despite down during except
for from in into of off on onto out over per since than through throughout till to toward towards under unless
until unto up upon via with within without and but or nor so yet if because although though while whilst
whereas whether when whenever where wherever why how not also again already even ever never here there then
now thus hence however therefore moreover too very just only still once rather quite else thereof therein
thereby thereto hereby herein herewith whereby wherein i'm i've i'll i'd we're we've we'll we'd you're you've
you'll you'd he'll he'd she'll she'd it'll they're they've they'll they'd isn't aren't wasn't weren't hasn't
haven't hadn't don't doesn't didn't can't couldn't won't wouldn't shan't shouldn't mustn't ain't
"""

# The library's Greek list is Ancient Greek alone.
_MODERN_GREEK = """
ο η το οι τα του της των τον την τη τους τις ένας μια μία ένα ενός μιας μίας έναν στο στον στη στην στα στους
στις στου στης στων σε με για από απ προς κατά μετά παρά αντί χωρίς δίχως ως έως μέχρι μεταξύ υπό επί περί διά δια
εκ εξ εν υπέρ και κι ή είτε ούτε μήτε αλλά μα όμως ενώ αν εάν όταν αφού καθώς πριν μόλις επειδή γιατί διότι ώστε
ότι πως που πού πώς πότε όπως όπου οπότε όσο σαν να θα ας δεν δε μην μη όχι ναι λοιπόν δηλαδή άρα ωστόσο επίσης
εγώ εσύ εμείς εσείς εμένα εσένα εμάς εσάς μου σου μας σας αυτός αυτή αυτό αυτοί αυτές αυτά αυτού αυτής αυτών αυτόν
αυτήν αυτούς εκείνος εκείνη εκείνο εκείνοι εκείνες εκείνα εκείνου εκείνης εκείνων εκείνον εκείνους οποίος οποία
οποίο οποίοι οποίες οποίου οποίας οποίων οποίον οποίους ποιος ποια ποιο ποιοι ποιες τι κάτι τίποτα κάθε κάποιος
κάποια κάποιο κάποιοι κάποιες κανείς κανένας καμία καμιά κανένα όλος όλη όλο όλοι όλες όλα όλων όλους άλλος άλλη
άλλο άλλοι άλλες άλλα άλλων άλλους είμαι είσαι είναι είμαστε είστε ήμουν ήσουν ήταν ήμασταν ήσασταν έχω έχεις έχει
έχουμε έχετε έχουν είχα είχες είχε είχαμε είχατε είχαν πρέπει μπορεί εδώ εκεί τώρα τότε έτσι πολύ πιο πια μόνο
ακόμα ακόμη ήδη πάλι ποτέ τόσο ίσως μέσα
"""


def split_list(text: str) -> list[str]:
    return [entry.strip() for entry in re.split(r"[,;，；、\t\r\n]", text) if entry.strip()]


def read_text(path: str | Path) -> str:
    try:
        with explained_disk_errors():
            return user_path(path).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise Dw2vError(f"{path} is not UTF-8 text. Save it as UTF-8 and try again.") from error


def word_list(given: str | Path, setting: str) -> list[str]:
    """What looks like a file's name must be one, so that a mistyped path is not taken for a word."""
    is_file = isinstance(given, Path) or re.search(r"\.(txt|csv|tsv)$", given) or os.path.isfile(given)  # noqa: PTH113
    takes_phrases = setting != "stop_words"
    entries = split_list(_strip_comments(read_text(given), takes_phrases) if is_file else str(given))
    if is_file and not entries:
        raise Dw2vError(f"{given} lists no words. Write one on each line, before any comment that starts with | or #.")
    return entries if takes_phrases else " ".join(entries).split()


def _strip_comments(text: str, takes_phrases: bool) -> str:
    """Snowball's start with a bar, and others with a # that is no hashtag."""
    text = re.sub(r"(?m)^[^\s|]+(?:\|[^\s|]+){2,}$", lambda line: line[0].replace("|", ","), text)  # a|an|the
    text = re.sub(r"\|.*|(?<![^\s,;])#(?!\w).*", "", text)
    return text if takes_phrases else re.sub(r"(?m)^ *#\w+:? +[^#\s].*", "", text)


def languages() -> dict[str, str]:
    return {**stop_words.LANGUAGE_MAPPING, "th": "thai"}


def language_code(language: str) -> str:
    """The two-letter code of a language given by code or English name, or "none"."""
    codes = {name: code for code, name in languages().items()} | {code: code for code in [*languages(), "none"]}
    if language.lower() not in codes:
        raise Dw2vError(
            f"There is no stop list for the language “{language}”. Choose one of "
            f"{', '.join(sorted(languages()))}; or use {named('language', 'none')}, "
            f"with your own list in {named('stop_words')}."
        )
    return codes[language.lower()]


@functools.lru_cache(maxsize=128)  # finding the language tries every list
def stop_list(language: str, own: tuple[str, ...] = (), edition: int = EDITION) -> frozenset[str]:
    """The list of a tokeniser's edition, so that a model keeps the one that it was made with."""
    code = language_code(language)
    if own or code == "none":
        entries = [] if own == ("none",) else list(own)
    elif (edition > 2 or code == "th") and (path := _LISTS / f"{code}.txt").exists():
        entries = path.read_text(encoding="utf-8").split()
    else:
        entries = _ENGLISH.split() if code == "en" else stop_words.get_stop_words(code)
        entries = entries + _MODERN_GREEK.split() * (code == "el")
    if edition > 3 and not own and (path := _LISTS / f"{code}.4.txt").exists():
        entries = entries + path.read_text(encoding="utf-8").split()
    tokenizer = Tokenizer(edition=max(edition, 2), language=code)
    single = [words[0] for words in map(tokenizer.split, entries) if len(words) == 1]
    # A list may spell a Persian word with or without its joiner.
    return frozenset(
        each for word in (*map(tokenizer.fold, entries), *single) for each in (word, word.replace("\u200c", ""))
    )
