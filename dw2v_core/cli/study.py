"""`dw2v study`."""

import argparse

from dw2v_core.cli.arguments import Commands, add_command


def register(commands: Commands) -> None:
    add = add_command(commands, "study", _export).add_argument
    add("study", metavar="FILE", help="a study's JSON file")
    add("-o", "--out", required=True, metavar="REPORT", help="ending in html or zip")
    add("--model", help="draw every view from this model, and list the findings that change")
    add("--overwrite", action="store_true", help="replace REPORT even if it is not as dw2v saved it")


def _export(options: argparse.Namespace) -> None:
    """Make a study's views again, and write its report."""
    from dw2v_core.cli.output import progress_bars, remark
    from dw2v_core.report.study import Study

    with progress_bars() as progress:
        Study(options.study).export(options.out, model=options.model, overwrite=options.overwrite, progress=progress)
    remark([f"Saved {options.out}"])
