"""A query is some forms (see `patterns`), and then the steps that narrow their uses: `war[country=USA|GBR]`,
`war[party!=Whig]`, `war[year>=1900]`, `apple#2`, `cell#biology`, `security -council`,
`security -"security council"`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import quote, unquote

from dw2v_core.errors import Dw2vError, named
from dw2v_core.reading.conditions import read_condition
from dw2v_core.uses.patterns import brief, forms_in

CORPUS_ENCODER = "corpus"  # what a query means if it names none
MOST_CHARACTERS = 2000
MOST_SENSE_STEPS = 3  # each divides the uses anew

_PINNED = r"#(?P<pinned>[\w %-]+)~(?P<labels>[0-9a-f]{8})"
_NAMED = r"(?<=[^\s|])#(?=[^\s#])"  # after a space it is a hashtag
_NEXT_STEP = r"(?=\s*(?:[\[#{]|$)|\s+-[^\s-])"
_QUOTED = r'["“„][^"“”„]*[^"“”„\s|][^"“”„]*["”“]'
_EXCLUDED = rf'(?<=\s)-(?P<excluded>{_QUOTED}|\([^\[]*?\){_NEXT_STEP}|[^\s\["“”|-][^\s\[#"“”]*)'
_FIRST_STEP = re.compile(rf"{_QUOTED}|(?P<step>(?<=.)(?:\[|#\d|{_PINNED}|{_NAMED}|\s-[^\s-]))")
_STEP = re.compile(
    r"\s*(?:\[(?P<filter>(?:[^\]\\]|\\.)*)\]"
    rf"|{_EXCLUDED}|(?:{_PINNED}"
    r"|#(?P<senses>\d{1,3}(?:\+\d{1,3})*)(?:/(?P<of>\d{1,3}))?(?:@(?P<stamp>[0-9a-f]{6}))?"
    rf"{_NEXT_STEP}|{_NAMED}(?P<name>[^\[#{{]+?){_NEXT_STEP})"
    r"(?:\{(?P<encoder>[^{}]+)\})?)"
)
_FILTERS = [re.compile(rf"((?:[^=\\]|\\.)+?)(!?)({signs})(.*)", re.DOTALL) for signs in ("[<>]?=", "[<>]")]


@dataclass(frozen=True)
class Filter:
    """The documents that have any of these values in a column or, if `negated`, all the others.

    With a `sign` other than =, those whose number or date compares so with the value.
    """

    column: str
    values: tuple[str, ...]
    negated: bool = False
    sign: str = "="

    @property
    def condition(self) -> str:
        column, *values = (re.sub(r"[\]|=\\]", r"\\\g<0>", each) for each in (self.column, *self.values))
        column = re.sub(r"[!<>]$", r"\\\g<0>", column)
        return f"{column}{'!' * self.negated}{self.sign}{'|'.join(values)}"

    def __str__(self) -> str:
        return f"[{self.condition}]"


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
        """Quotes around lower-case words only hold a phrase together, so -"security council" takes any capitals."""
        typed = typed.strip()
        is_held = re.fullmatch(_QUOTED, typed) and typed == typed.lower()
        return cls(forms_in(typed[1:-1] if is_held else typed))

    def __str__(self) -> str:
        forms = "|".join(self.forms)
        for spelled in (forms, f'"{forms}"'):
            if re.fullmatch(rf"\s{_EXCLUDED}", f" -{spelled}") and Exclusion.of(spelled) == self:
                return f" -{spelled}"
        return f" -({forms})"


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
    start = next((each.start() for each in _FIRST_STEP.finditer(typed) if each["step"]), len(typed))
    forms = forms_in(typed[:start])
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
                f"In “{brief(typed)}”, “{brief(typed[start:].strip())}” is not understood. "
                "End with a filter as war[party=Whig]. To leave something out: war -civil. For a choice: wom(a|e)n."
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


def parse_filter(typed: str) -> Filter | None:
    """From COLUMN=VALUE|VALUE, COLUMN!=VALUE or COLUMN>=VALUE. A backslash makes the next character plain."""
    if not (parts := _FILTERS[0].fullmatch(typed) or _FILTERS[1].fullmatch(typed)):
        return None
    values = re.findall(r"(?:[^|\\]|\\.)+", parts[4]) or [""]
    return Filter(_unescaped(parts[1]), tuple(map(_unescaped, values)), bool(parts[2]), parts[3])


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text.strip())


def filters_of(where: Iterable[str], without: Iterable[str] = ()) -> tuple[Filter, ...]:
    """A document needs one value of each column in `where` and all its comparisons, and nothing in `without`."""
    return _by_column(where, "where") + _by_column(without, "without")


def _by_column(conditions: Iterable[str], option: str) -> tuple[Filter, ...]:
    wanted: dict[str, list[str]] = {}
    comparisons, negated = [], option == "without"
    for condition in conditions:
        column, sign, value = read_condition(_readable(condition))
        if not column:
            raise Dw2vError(
                f"{named(option, condition)} is not COLUMN=VALUE. Write it like {named(option, 'country=FRA')} "
                f"or {named(option, 'year>=1990')}."
            )
        if sign == "=":
            name = next((name for name in wanted if name.lower() == column.lower()), column)
            wanted.setdefault(name, []).append(value)
        else:
            comparisons.append(Filter(column, (value,), negated, sign))
    return (*(Filter(column, tuple(values), negated) for column, values in wanted.items()), *comparisons)


def abridged(query: str, beside: list[str]) -> str:
    """For a label: without the filters that all of `beside` have, and with only the others' values."""

    def values(step: re.Match[str]) -> str:
        if not (found := parse_filter(step["filter"] or "")):
            return step[0]
        if all(step[0] in each for each in beside):
            return ""
        compared = "" if found.sign == "=" else found.column + found.sign
        return f" ({'not ' * found.negated}{compared}{', '.join(found.values)})"

    return _STEP.sub(values, query)


def split_queries(text: str) -> list[str]:
    """Queries with commas, tabs or line breaks between. A comma in a filter, quotes or brackets belongs to them."""
    held = r'\[(?:[^\]\\]|\\.)*\]|["“„][^"“”„\t\r\n]*["”“]|\(\w[^()\t\r\n]*\)'
    parts = re.findall(rf"(?:{held}|[^,，、\t\r\n])+", text)
    return [part.strip() for part in parts if part.strip()]
