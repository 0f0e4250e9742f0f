"""The manual's examples are run, or at least parsed where they need a server, a cluster or outside data."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from dw2v_core.cli.main import build_parser
from planted import planted_corpus

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEEDS_MORE = re.compile(r"dw2v (app|download|import)|--scheduler|--clear|UNGDC|nyt-archive")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
@pytest.mark.slow
def test_examples_run_and_links_lead_somewhere(page, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    planted_corpus().to_csv("speeches.csv", index=False)
    shutil.copy(ROOT / "docs" / "security-labels.csv", tmp_path)
    Path("speech.txt").write_text("The union of the states needs a national bank.")
    for line in "".join(blocks(page, "sh")).splitlines():
        if command := re.match(r"(?:\w+=\S+ )?(?:\.venv/bin/)?dw2v (.*)", line):
            arguments = shlex.split(command[1], comments=True)
            build_parser().parse_args(arguments)
            if not NEEDS_MORE.search(line):
                run(*arguments)
    exec("\n".join(blocks(page, "python")), {})
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
