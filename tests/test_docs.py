"""The manual: its examples run, its links lead somewhere, and its generated pages are up to date."""

import re
import runpy
import shlex
import shutil
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

import pytest

import dw2v_core as dw2v
from dw2v_core.cli.main import build_parser
from planted import planted_corpus

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
# These show signatures, fragments and set-up. The examples of api.md are run from their docstrings.
NOT_RUN = {"api.md", "architecture.md", "install.md", "measurements.md", "method.md"}
RUN = [ROOT / "README.md", *(page for page in PAGES if page.parent.name == "docs" and page.name not in NOT_RUN)]
NEEDS_MORE = re.compile(r"dw2v (app|download|import)|--scheduler|--clear|--help|--version|UNGDC|nyt-archive")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def commands(page):
    """Each line that runs dw2v, with its arguments."""
    for line in "".join(blocks(page, "sh")).splitlines():
        if command := re.match(r"(?:\w+=\S+ )?(?:\.venv/bin/)?dw2v (.*)", line):
            yield line, shlex.split(command[1], comments=True)


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    """As GitHub names them: in lower case, without punctuation, and numbered from the second of a name on."""
    seen = Counter()
    for heading in re.findall(r"^#+ +(.+)", prose(page), re.MULTILINE):
        text = re.sub(r"\]\(.*?\)", "", heading).strip().lower()
        name = re.sub(r"[^\w\- ]", "", text).replace(" ", "-")
        yield f"{name}-{seen[name]}" if seen[name] else name
        seen[name] += 1


def broken_links(page):
    links = re.findall(r"\]\((?!https?:|mailto:)([^)\s]+)", re.sub(r"`[^`\n]*`", "", prose(page)))
    broken = []
    for link in dict.fromkeys(links):
        path, _, anchor = unquote(link).partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
            broken.append(link)
    return broken


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_existing_files_and_headings(page):
    assert broken_links(page) == []


def test_a_missing_file_or_heading_is_found(tmp_path):
    (tmp_path / "other.md").write_text("# The `dw2v.train` call\n## Limits\n## Limits\n```sh\n# Comment\n```\n")
    good = ["#top", "other.md", "other.md#the-dw2vtrain-call", "other.md#limits-1"]
    bad = ["#limits", "gone.md", "other.md#limits-2", "other.md#comment"]
    (page := tmp_path / "page.md").write_text("# Top\n" + " ".join(f"[`a`]({link})" for link in good + bad))
    assert broken_links(page) == bad


def test_every_command_in_the_manual_can_be_parsed():
    parser, refused = build_parser(), []
    for page in PAGES:
        for line, arguments in commands(page):
            try:
                parser.parse_args(arguments)
            except SystemExit as stop:
                if stop.code:  # --help and --version stop with 0
                    refused.append(f"{page.name}: {line}")
    assert refused == []


@pytest.mark.parametrize("page", RUN, ids=lambda page: page.name)
@pytest.mark.slow
def test_examples_run(page, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    planted_corpus().to_csv("speeches.csv", index=False)
    shutil.copy(ROOT / "docs" / "security-labels.csv", tmp_path)
    Path("speech.txt").write_text("The union of the states needs a national bank.")
    scripts = blocks(page, "python")
    if page.name == "tutorial-corpus.md":  # its first script makes the file that its commands read
        exec(scripts.pop(0), {})
    for line, arguments in commands(page):
        if not NEEDS_MORE.search(line):
            run(*arguments)
    exec("\n".join(scripts), {})


def test_the_generated_reference_is_up_to_date():
    pages = runpy.run_path(str(ROOT / "scripts" / "make_reference.py"))["make_pages"]()
    stale = [path.name for path, text in pages.items() if path.read_text(encoding="utf-8") != text]
    assert not stale, f"Out of date: {', '.join(stale)}. Run: python scripts/make_reference.py"


def test_the_reference_has_every_public_name():
    public = {*dw2v.__all__, *(f"plot.{name}" for name in dw2v.plot.__all__)} - {"plot", "__version__"}
    assert public - set(re.findall(r"^### dw2v\.(\S+)", prose(ROOT / "docs" / "api.md"), re.MULTILINE)) == set()
