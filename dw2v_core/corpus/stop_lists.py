"""Words too common to carry meaning."""

import stop_words

from dw2v_core.corpus.tokens import fold, words_in
from dw2v_core.errors import Dw2vError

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


def languages() -> dict[str, str]:
    return dict(stop_words.LANGUAGE_MAPPING)


def language_code(language: str) -> str:
    """The two-letter code of a language given by code or English name, or "none"."""
    codes = {name: code for code, name in languages().items()} | {code: code for code in [*languages(), "none"]}
    if language.lower() not in codes:
        raise Dw2vError(
            f"There is no stop list for the language “{language}”. Choose one of "
            f"{', '.join(sorted(languages()))}; or use --language none, with your own list in --stop-words."
        )
    return codes[language.lower()]


def stop_list(language: str, own: tuple[str, ...] = ()) -> frozenset[str]:
    code = language_code(language)
    if own or code == "none":
        entries = [] if own == ("none",) else list(own)
    else:
        entries = _ENGLISH.split() if code == "en" else stop_words.get_stop_words(code)
    single = [words[0] for words in map(words_in, entries) if len(words) == 1]
    return frozenset([*map(fold, entries), *single])
