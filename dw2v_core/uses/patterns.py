"""The part of a query that says which words to find: `civil (war|rights)`, `"State"`, `wom?n`, `violated * * rights`.

Brackets, bars and quotes are read here. What stands between them is left for the model's tokenizer to split.
"""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from dw2v_core.errors import Dw2vError

MOST_FORMS = 100

_PLAIN_SIGNS = str.maketrans("“”„«»＂（）｜？＊", '""""""()|?*')
_TOKEN = re.compile(r'[()|"]|[^()|"]+')

_BOOLEAN = (
    "Write war|peace for either word, war -peace to leave one out, and war * * peace for a gap. "
    "For the ordinary word, type it in lower case."
)
_WILDCARDS = "Write * for any letters, ? for one letter, wom(a|e)n for a choice, and a lone * for any one word."
# Other programs' operators, which the tokenizer would take for words or for punctuation.
_WORD_OPERATORS = re.compile(
    r"(?<![^\s(|)])(?:AND|OR|NOT|XOR|NEAR\d*|ADJ\d*|WITHIN|(?i:o?near|adj|pre|[wn])/\d+)(?![^\s(|)])"
)
_OPERATORS = {
    r"\.[*?+]|\.\.+|…|(?<![\w*?])/|/(?![\w*?])|(?<=\))\?": _WILDCARDS,
    r'(?<![^\s(|"])-(?=[^\W\d]|[("*?])|!(?!\s+\w)': "To leave a word out, put it after the query: war -civil.",
}
# These are letters of a word where the tokenizer keeps them, as in R&D.
_SIGNS = {
    r"[\[\]=<>]": "Type the words themselves, and a filter after them: war[year>=1900]. For a choice, write wom(a|e)n.",
    r"[+~^$%{}\\]|(?<![^\W_])_|[_#@](?![\w*?])": f"Such signs are not searched, so leave it out. {_WILDCARDS}",
    r"(?<!\b\w)(?<!\b\w\w)&|&(?!\w\w?\b)": "Write war|peace for either word, or war * peace for a gap.",
}


class Piece(NamedTuple):
    text: str
    is_quoted: bool


Phrase = tuple[Piece, ...]  # one way through a form's brackets


def text_of(phrase: Phrase) -> str:
    return "".join(piece.text for piece in phrase)


def forms_in(typed: str) -> tuple[str, ...]:
    """What stands between the bars that are outside brackets and quotes."""
    parts, depth, is_quoted = [""], 0, False
    for token in re.findall(r'[()|"“”„«»]|[^()|"“”„«»]+', typed):
        # A bracket that is never closed may be part of a word, as in :( where the user split the text.
        depth = max(depth + (token == "(" and ")" in typed) - (token == ")"), 0)
        is_quoted ^= token in '"“”„«»'
        if token == "|" and not depth and not is_quoted:
            parts.append("")
        else:
            parts[-1] += token
    forms = tuple(dict.fromkeys(form for part in parts if (form := " ".join(part.split()))))
    check_count(len(forms))
    return forms


def check_count(forms: int) -> None:
    if forms > MOST_FORMS:
        raise Dw2vError(
            f"A query may list {MOST_FORMS} forms, counting each way through its brackets, and this has at least "
            f"{forms:,}. Use a wildcard, as in war*."
        )


def has_syntax(form: str) -> bool:
    return bool(re.search(r'[()|"*?]', form.translate(_PLAIN_SIGNS)))


def is_grouped(form: str) -> bool:
    return bool(re.search(r'[()|"]', form.translate(_PLAIN_SIGNS)))


def label_of(form: str, fold: Callable[[str], str]) -> str:
    """One spelling for a form, however its quotes and the capitals outside them were typed."""
    parts = form.translate(_PLAIN_SIGNS).split('"')
    label = '"'.join(part if place % 2 else fold(part) for place, part in enumerate(parts))
    return re.sub(r"(?<=[(|]) (?=[^|)])|(?<=[^(|]) (?=[|)])", "", label) if _is_spaced(label) else label


def _is_spaced(form: str) -> bool:
    """Whether no bracket touches a word, so that the spaces just inside them mean nothing."""
    return not re.search(r"[^\s(|]\(|\)[^\s)|]", form)


def phrases_of(form: str, split: Callable[[str], Iterable[str]]) -> list[Phrase]:
    """Each way through the form's brackets. `split` is the tokenizer, which decides what may be part of a word."""
    form = form.translate(_PLAIN_SIGNS)
    _refuse_operators(form, split)
    if form.count('"') % 2:
        raise _unbalanced(form, "a double quote", '"United States"')
    finished: list[Phrase] = []  # the earlier choices of the innermost open bracket
    current: list[Phrase] = [()]  # the ways through the choice that is being read
    outer: list[tuple[list[Phrase], list[Phrase]]] = []
    is_quoted = False
    for token in _TOKEN.findall(form):
        if token == '"':
            is_quoted = not is_quoted
        elif token == "(":
            outer.append((finished, current))
            finished, current = [], [()]
        elif token == "|":
            finished, current = finished + current, [()]
            check_count(len(finished) + 1)
        elif token == ")":
            if not outer:
                raise _unbalanced(form, "a bracket", "civil (war|rights)")
            choices = finished + current
            finished, current = outer.pop()
            check_count(len(finished) + len(current) * len(choices))
            current = [before + choice for before in current for choice in choices]
        else:
            current = [(*before, Piece(token, is_quoted)) for before in current]
    if outer:
        raise _unbalanced(form, "a bracket", "civil (war|rights)")
    return list(dict.fromkeys(finished + current))


def _unbalanced(form: str, sign: str, example: str) -> Dw2vError:
    return Dw2vError(f"In “{brief(form)}”, {sign} has no partner. Write them in pairs, as in {example}.")


def _refuse_operators(form: str, split: Callable[[str], Iterable[str]]) -> None:
    def refuse(operator: str, advice: str) -> None:
        raise Dw2vError(f"In “{brief(form)}”, “{brief(operator)}” is not part of the query syntax. {advice}")

    unquoted = re.sub(r'"[^"]*"', " x ", form)
    if (found := _WORD_OPERATORS.search(unquoted)) and found[0] != form:
        refuse(found[0], _BOOLEAN)
    if found := re.search(r"(?<=\w)\([^()|]*\)|\([^()|]*\)(?=\w)|\(\s*\)|\|\||\([^()]*,[^()]*\)", unquoted):
        refuse(found[0], "Put one bar between choices: civil (war|rights). A choice may be empty: tax(|es).")
    kept = " ".join(split(re.sub(r'[()|"]', " ", re.sub(r"[*?]", "x", form))))
    for pattern, advice in (_SIGNS | _OPERATORS).items():
        if len(signs := re.findall(pattern, form)) > len(re.findall(pattern, kept)):
            refuse(signs[0], advice)


def brief(text: str) -> str:
    return text if len(text) <= 80 else text[:79] + "…"
