"""Write docs/api.md from the docstrings, and docs/commands.md from the argument parser.

    python scripts/make_reference.py

Each page keeps its written introduction, which is everything above `MARK`. Type annotations and argparse's formatted
help are left out, since their text varies with the version of Python and the width of the terminal.
"""

import argparse
import dataclasses
import inspect
import operator
import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import dw2v_core as dw2v
from dw2v_core.analyses import ANALYSES
from dw2v_core.cli.main import build_parser

DOCS = Path(__file__).parents[1] / "docs"
MARK = "<!-- Everything below is generated. To renew it, run: python scripts/make_reference.py -->"
LEAST_SHARERS = 4  # a parameter that this many functions or commands describe alike is described only once

# An analysis is followed by its namesake in `dw2v.plot`.
CHAPTERS = {
    "Models": ["train", "Settings", "load", "Model", "Model.most_similar", "Model.save"],
    "Importing and exporting vectors": ["import_vectors", "export_vectors"],
    "Following a word": ["trajectory", "popularity", "equivalents", "compare", "axis"],
    "Reading the text": ["passages", "collocates", "senses"],
    "Finding and explaining change": ["changes", "atlas", "drivers", "adopters", "groups", "laws"],
    "Describing a corpus or a model": ["extract_keywords", "keyword_timeline", "sizes", "evaluate"],
    "Pictures and studies": ["plot.Picture", "plot.Picture.save", "Study", "Study.add", "Study.export"],
    "Errors and warnings": ["Dw2vError", "UnknownWordError", "Dw2vWarning"],
}


class Row(NamedTuple):
    """A row of a table, in Markdown."""

    name: str
    meaning: str


def make_table(heading: str, rows: Iterable[Row]) -> str:
    lines = [" | ".join(cell.replace("|", r"\|") for cell in row) for row in [(heading, "Meaning"), *rows]]
    return "\n".join(f"| {line} |" for line in [lines[0], "--- | ---", *lines[1:]])


def find_shared(tables: Iterable[Sequence[Row]]) -> list[Row]:
    counts = Counter(row for rows in tables for row in rows)
    return [row for row, count in counts.items() if count >= LEAST_SHARERS]


def list_rows(heading: str, rows: Sequence[Row], shared: Sequence[Row]) -> list[str]:
    """A table of the rows that are not shared, and a line that names those that are."""
    blocks = []
    if own := [row for row in rows if row not in shared]:
        blocks.append(make_table(heading, own))
    if names := [row.name for row in rows if row in shared]:
        blocks.append(f"[Shared {heading.lower()}s](#shared-{heading.lower()}s): {', '.join(names)}.")
    return blocks


def convert_help(text: str) -> str:
    """A help text as a sentence of Markdown. It is plain text, apart from what stands in backticks."""
    text = re.sub(r"(`[^`]*`)|([\\*<\[~$])", lambda found: found[1] or f"\\{found[2]}", " ".join(text.split()))
    # Only a plain word gets a capital, and a name such as word2vec or τ keeps its spelling.
    text = re.sub(r"^[a-z][a-z'-]*(?=[ :;])", lambda word: word[0].capitalize(), text)
    return text and text.removesuffix(".") + "."


def list_choices(choices: Iterable[str] | None) -> str:
    return f" Choices: {', '.join(f'`{each}`' for each in choices)}." if choices else ""


def find(name: str) -> Any:
    return operator.attrgetter(name)(dw2v)


def read_sections(name: str) -> dict[str, str]:
    """The sections of a docstring in NumPy's style, by heading. The opening text has the heading "Summary"."""
    parts = ["Summary", *re.split(r"^(.+)\n-{3,}\n", inspect.cleandoc(find(name).__doc__), flags=re.MULTILINE)]
    return {heading: text.strip() for heading, text in zip(parts[::2], parts[1::2], strict=True)}


def read_rows(section: str) -> list[Row]:
    entries = re.findall(r"^(\S.*)\n((?: .*\n?|\n)+)", section, re.MULTILINE)
    return [Row(f"`{name}`", " ".join(text.split())) for name, text in entries]


def format_signature(name: str) -> str:
    signature = inspect.signature(find(name))
    parameters = [each.replace(annotation=each.empty) for each in signature.parameters.values() if each.name != "self"]
    # A method is called on an object, so `plot.Picture.save` is shown as `picture.save`.
    called = ".".join(name.lower().split(".")[-2:]) if "self" in signature.parameters else f"dw2v.{name}"
    line = called + str(inspect.Signature(parameters)).replace("'", '"')
    return "```python\n" + textwrap.fill(line, 100, subsequent_indent="    ", break_on_hyphens=False) + "\n```"


def describe_setting(field: dataclasses.Field[Any]) -> Row:
    default = "" if field.default in (None, ()) else f"={field.default!r}".replace("'", '"')
    meaning = convert_help(field.metadata["help"]) + list_choices(field.metadata.get("choices"))
    return Row(f"`{field.name}{default}`", meaning)


def describe_name(name: str, shared: Sequence[Row]) -> list[str]:
    sections = read_sections(name)
    blocks = [f"### dw2v.{name}", sections.pop("Summary")]
    if name.count(".") == 1 and name.startswith("plot."):
        sections.pop("Parameters", None)  # the introduction says once that they are those of the namesake
    elif "Parameters" in sections:
        blocks.append(format_signature(name))
    if name == "Settings":
        blocks.append(make_table("Setting", map(describe_setting, dataclasses.fields(dw2v.Settings))))
    for heading, text in sections.items():
        if heading == "Examples":
            blocks += ["**Example**", "```python\n" + re.sub(r"(?m)^(>>>|\.\.\.) ", "", text) + "\n```"]
        elif heading == "Returns":
            kind, _, meaning = text.partition("\n")
            blocks.append(f"**Returns** a `{kind}`. {textwrap.dedent(meaning)}")
        else:
            blocks += list_rows(heading.split()[-1].removesuffix("s"), read_rows(text), shared)
    return blocks


def describe_library() -> list[str]:
    names = [name for chapter in CHAPTERS.values() for name in chapter]
    shared = find_shared(read_rows(read_sections(name).get("Parameters", "")) for name in names)
    contents = []
    for title, chapter in CHAPTERS.items():
        links = ", ".join(f"[`{name}`](#dw2v{name.replace('.', '').lower()})" for name in chapter)
        contents.append(f"- **{title}:** {links}")
    blocks = ["## Contents", "\n".join(contents)]
    blocks += ["## Shared parameters", "These mean the same in every function that lists them as shared."]
    blocks.append(make_table("Parameter", shared))
    for title, chapter in CHAPTERS.items():
        blocks.append(f"## {title}")
        for name in chapter:
            blocks += describe_name(name, shared)
            if name in dw2v.plot.__all__:
                blocks += describe_name(f"plot.{name}", shared)
    return blocks


def get_subcommands(parser: argparse.ArgumentParser) -> dict[str, argparse.ArgumentParser]:
    # argparse has no public way to list a parser's arguments.
    return next((each.choices for each in parser._actions if isinstance(each, argparse._SubParsersAction)), {})


def get_arguments(parser: argparse.ArgumentParser) -> list[argparse.Action]:
    return [each for each in parser._actions if not isinstance(each, argparse._HelpAction | argparse._SubParsersAction)]


def format_argument(argument: argparse.Action) -> str:
    """As it is typed, such as `-o, --out FILE` or `[WORD ...]`."""
    forms = {0: "", "?": "[{}]", "*": "[{} ...]", "+": "{} ..."}
    value = forms.get(argument.nargs, "{}").format(argument.metavar or argument.dest.upper())
    return f"{', '.join(argument.option_strings)} {value}".strip()


def describe_arguments(parser: argparse.ArgumentParser) -> list[Row]:
    """The positional arguments come first."""
    rows = []
    for argument in sorted(get_arguments(parser), key=lambda each: bool(each.option_strings)):
        meaning = convert_help((argument.help or "") % vars(argument)) + list_choices(argument.choices)
        rows.append(Row(f"`{format_argument(argument)}`", meaning))
    return rows


def format_usage(parser: argparse.ArgumentParser) -> str:
    """The positional arguments and the required flags."""
    needed = [each for each in get_arguments(parser) if each.required or not each.option_strings]
    return " ".join(format_argument(each).split(", ")[-1] for each in needed)


def describe_command(name: str, parser: argparse.ArgumentParser, shared: Sequence[Row]) -> list[str]:
    blocks = [f"## dw2v {name}", convert_help(parser.description or "")]
    if name == "figure":
        return blocks + describe_figures(get_subcommands(parser))
    if subcommands := get_subcommands(parser):
        for own, each in subcommands.items():
            heading, *rest = describe_command(f"{name} {own}", each, shared)
            blocks += [f"#{heading}", *rest]
        return blocks
    usage = " ".join(filter(None, ["dw2v", name, format_usage(parser), "[options]"]))
    return [*blocks, f"```text\n{usage}\n```", *list_rows("Argument", describe_arguments(parser), shared)]


def describe_figures(figures: dict[str, argparse.ArgumentParser]) -> list[str]:
    """A figure takes the arguments of its analysis, so only those that all figures have are listed."""
    first, *others = map(describe_arguments, figures.values())
    names = ", ".join(f"[`{each.name}`](#dw2v-{each.command})" for each in ANALYSES)
    return [
        "```text\ndw2v figure MODEL FIGURE [arguments of the analysis] --out FILE [options]\n```",
        f"`FIGURE` is one of {names}. Each takes the arguments of the command to which its name links, "
        "apart from `--format`, and also these:",
        make_table("Argument", [row for row in first if all(row in rows for rows in others)]),
    ]


def describe_commands() -> list[str]:
    commands = get_subcommands(build_parser())
    shared = find_shared(map(describe_arguments, commands.values()))
    index = [Row(f"[`{name}`](#dw2v-{name})", convert_help(each.description or "")) for name, each in commands.items()]
    blocks = ["## All commands", make_table("Command", index)]
    blocks += ["## Shared arguments", "These mean the same in every command that lists them as shared."]
    blocks.append(make_table("Argument", shared))
    for name, parser in commands.items():
        blocks += describe_command(name, parser, shared)
    return blocks


def make_pages() -> dict[Path, str]:
    pages = {}
    for path, blocks in {DOCS / "api.md": describe_library(), DOCS / "commands.md": describe_commands()}.items():
        introduction = path.read_text(encoding="utf-8").partition(MARK)[0].rstrip()
        pages[path] = "\n\n".join([introduction, MARK, *blocks]) + "\n"
    return pages


if __name__ == "__main__":
    for path, text in make_pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
