"""Query syntax: `civil rights`, `immigra*`, `sota|sodan`, `war[country=USA|GBR]`, `war[party!=Whig]`, `apple#2`,
`cell#biology`, `security -council`, `security -"security council"`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import quote, unquote

from dw2v_core.errors import Dw2vError, named
from dw2v_core.reading.conditions import split_condition

CORPUS_ENCODER = "corpus"  # what a query means if it names none
MOST_CHARACTERS = 2000
MOST_FORMS = 100
MOST_SENSE_STEPS = 3  # each divides the uses anew

_PINNED = r"#(?P<pinned>[\w %-]+)~(?P<labels>[0-9a-f]{8})"
_NAMED = r"(?<=[^\s|])#(?=[^\s#])"  # after a space it is a hashtag
_NEXT_STEP = r"(?=\s*(?:[\[#{]|$)|\s+-[^\s-])"
_EXCLUDED = r'(?<=\s)-(?P<excluded>["“][^"“”]*[^"“”\s|][^"“”]*["”]|[^\s\["“”|-][^\s\[#"“”]*)'
_STEP = re.compile(
    r"\s*(?:\[(?P<filter>(?:[^\]\\]|\\.)*)\]"
    rf"|{_EXCLUDED}|(?:{_PINNED}"
    r"|#(?P<senses>\d{1,3}(?:\+\d{1,3})*)(?:/(?P<of>\d{1,3}))?(?:@(?P<stamp>[0-9a-f]{6}))?"
    rf"{_NEXT_STEP}|{_NAMED}(?P<name>[^\[#{{]+?){_NEXT_STEP})"
    r"(?:\{(?P<encoder>[^{}]+)\})?)"
)
_FILTER = re.compile(r"((?:[^=\\]|\\.)+?)(!?)=(.*)", re.DOTALL)


@dataclass(frozen=True)
class Filter:
    """The documents that have any of these values in a column or, if `negated`, all the others."""

    column: str
    values: tuple[str, ...]
    negated: bool = False

    def __str__(self) -> str:
        column, *values = (re.sub(r"[\]|=\\]", r"\\\g<0>", each) for each in (self.column, *self.values))
        column = re.sub(r"!$", r"\\!", column)
        return f"[{column}{'!' * self.negated}={'|'.join(values)}]"


@dataclass(frozen=True)
class Sense:
    """Some of the senses of what stands before it, when that is divided into `of` (default: as many as suit it).

    Any encoder but the corpus's contexts is named in braces, as in `apple#2/3{Xenova/all-MiniLM-L6-v2}`.
    With a `stamp`, as in `apple#2@3fa9c1`, it is refused if the uses are no longer divided as they were.
    """

    numbers: tuple[int, ...]
    of: int | None = None
    encoder: str = CORPUS_ENCODER
    stamp: str | None = None

    @property
    def name(self) -> str:
        return "+".join(map(str, self.numbers))

    @property
    def label(self) -> str:
        return f"#{self.name}/{self.of}" if self.of else f"#{self.name}"

    def __str__(self) -> str:
        stamp = f"@{self.stamp}" if self.stamp else ""
        return self.label + stamp + _braced(self.encoder, CORPUS_ENCODER)


@dataclass(frozen=True)
class OwnSense:
    """A user's sense. `apple#fruit` follows the word's current labels, and `apple#fruit~0c5e77ab` pins some."""

    name: str
    stamp: str | None = None
    encoder: str | None = None

    @property
    def label(self) -> str:
        return f"#{self.name}"

    def __str__(self) -> str:
        # A leading digit is escaped too, or the name would be read as a cluster's number.
        name = re.sub(r"[^\w -]|^\d|(?<= )-", lambda sign: "%" + sign[0].encode().hex("%").upper(), self.name)
        if self.stamp is None:
            return f"#{name}{_braced(self.encoder, None)}"
        return f"#{name}~{self.stamp}{_braced(self.encoder, CORPUS_ENCODER)}"


@dataclass(frozen=True)
class Exclusion:
    """Leaves out the uses that are part of any of these forms, or have one as a neighbour."""

    forms: tuple[str, ...]

    @classmethod
    def of(cls, typed: str) -> "Exclusion":
        return cls(_forms(re.sub('["“”]', " ", typed)))

    def __str__(self) -> str:
        forms = "|".join(self.forms)
        return f' -"{forms}"' if re.search(r"[\s\[#]|^-", forms) else f" -{forms}"


def _forms(typed: str) -> tuple[str, ...]:
    forms = tuple(dict.fromkeys(form for part in typed.split("|") if (form := " ".join(part.split()))))
    if len(forms) > MOST_FORMS:
        raise Dw2vError(
            f"A query may list {MOST_FORMS} forms, and this has {len(forms):,}. Use a wildcard, as in war*."
        )
    return forms


Step = Filter | Exclusion | Sense | OwnSense


def _braced(encoder: str | None, default: str | None) -> str:
    return "" if encoder is None or encoder == default else "{" + quote(encoder, safe="/:") + "}"


@dataclass(frozen=True)
class Query:
    forms: tuple[str, ...]  # any of these words, wildcards and phrases
    steps: tuple[Step, ...] = ()  # each narrows the uses, in turn

    def __str__(self) -> str:
        return "|".join(self.forms) + "".join(map(str, self.steps))

    @property
    def label(self) -> str:
        """As a reader sees it: a sense has only its name or number."""
        steps = (step.label if isinstance(step, Sense | OwnSense) else str(step) for step in self.steps)
        return "|".join(self.forms) + "".join(steps)


def parse(typed: str) -> Query:
    if len(typed) > MOST_CHARACTERS:
        raise Dw2vError(f"A query may have {MOST_CHARACTERS:,} characters, and this has {len(typed):,}. Shorten it.")
    typed = _readable(typed).strip()
    first = re.search(rf"(?<=.)(?:\[|#\d|{_PINNED}|{_NAMED}|\s-[^\s-])", typed)
    start = first.start() if first else len(typed)
    forms = _forms(typed[:start])
    steps: list[Step] = []
    while start < len(typed):
        step = _STEP.match(typed, start)
        if step and step["senses"]:
            numbers, count = tuple(map(int, step["senses"].split("+"))), int(step["of"]) if step["of"] else None
            steps.append(Sense(numbers, count, unquote(step["encoder"] or CORPUS_ENCODER), step["stamp"]))
        elif step and step["excluded"]:
            steps.append(Exclusion.of(step["excluded"]))
        elif step and step["pinned"]:
            steps.append(OwnSense(unquote(step["pinned"]), step["labels"], unquote(step["encoder"] or CORPUS_ENCODER)))
        elif step and step["name"]:
            steps.append(OwnSense(unquote(step["name"]), None, step["encoder"] and unquote(step["encoder"])))
        elif step and (found := parse_filter(step["filter"])):
            steps.append(found)
        else:
            raise Dw2vError(
                f"In “{_brief(typed)}”, “{_brief(typed[start:].strip())}” is not understood. "
                "Write a filter as war[party=Whig], a sense as apple#2. To leave something out: war -civil."
            )
        start = step.end()
    if sum(isinstance(step, Sense | OwnSense) for step in steps) > MOST_SENSE_STEPS:
        raise Dw2vError(f"A query may choose a sense {MOST_SENSE_STEPS} times at most. Leave out the further ones.")
    return Query(forms or ("",), tuple(steps))


def _readable(text: str) -> str:
    """A terminal in another encoding hands its bytes over as lone surrogates."""
    if re.search(r"[\ud800-\udfff]", text):
        raise Dw2vError("The query holds bytes that are not UTF-8. Set the terminal to UTF-8, and type it again.")
    return text


def _brief(text: str) -> str:
    return text if len(text) <= 80 else text[:79] + "…"


def parse_filter(typed: str) -> Filter | None:
    """From COLUMN=VALUE|VALUE or COLUMN!=VALUE, in which a backslash keeps the next character from meaning anything."""
    if not (parts := _FILTER.fullmatch(typed)):
        return None
    values = re.findall(r"(?:[^|\\]|\\.)+", parts[3]) or [""]
    return Filter(_unescaped(parts[1]), tuple(map(_unescaped, values)), negated=bool(parts[2]))


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text.strip())


def filters_of(where: Iterable[str], without: Iterable[str] = ()) -> tuple[Filter, ...]:
    """From COLUMN=VALUE. A document needs one value of each column in `where`, and none of those in `without`."""
    return _by_column(where, "where") + _by_column(without, "without")


def _by_column(conditions: Iterable[str], option: str) -> tuple[Filter, ...]:
    wanted: dict[str, list[str]] = {}
    for condition in conditions:
        column, value = split_condition(_readable(condition))
        if not column:
            raise Dw2vError(
                f"{named(option, condition)} is not COLUMN=VALUE. Write it like {named(option, 'country=FRA')}."
            )
        wanted.setdefault(next((name for name in wanted if name.lower() == column.lower()), column), []).append(value)
    return tuple(Filter(column, tuple(values), option == "without") for column, values in wanted.items())


def abridged(query: str, beside: list[str]) -> str:
    """For a label: without the filters that all of `beside` have, and with only the others' values."""

    def values(step: re.Match[str]) -> str:
        if not (found := parse_filter(step["filter"] or "")):
            return step[0]
        return (
            "" if all(step[0] in each for each in beside) else f" ({'not ' * found.negated}{', '.join(found.values)})"
        )

    return _STEP.sub(values, query)


def split_queries(text: str) -> list[str]:
    """Queries with commas, tabs or line breaks between. A comma inside a filter or quotes belongs to them."""
    parts = re.findall(r'(?:\[(?:[^\]\\]|\\.)*\]|"[^"\t\r\n]*"|[^,\t\r\n])+', text)
    return [part.strip() for part in parts if part.strip()]
