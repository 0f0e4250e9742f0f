"""Where the model that a command makes goes."""

from dw2v_core.cli.output import print_facts, remark
from dw2v_core.config import shell
from dw2v_core.disk import storage
from dw2v_core.errors import Dw2vError
from dw2v_core.model import folder, library, summary
from dw2v_core.model.model import Model, opened
from dw2v_core.model.replacement import ReplacementError


def check_out(out: str | None) -> None:
    """Refuse a wrong --out before the work, not after it."""
    if out:
        with storage.explained_disk_errors():
            folder.check_replaceable(storage.user_path(out))


def save_and_describe(model: Model, out: str | None, hint: str, overwrite: bool) -> None:
    """Without `out`, the model goes among the user's, under a name like `hint`."""
    if out:
        try:
            model.save(storage.user_path(out), overwrite=overwrite)
        except ReplacementError as refusal:
            if not opened(model).corpus:  # an import is quick to repeat
                raise
            # The folder passed before the training, so another run has saved there since.
            kept = shell.quote(library.reference(library.add(model, hint)))
            raise Dw2vError(
                f"{refusal.marked} It changed during this run, whose model is saved among yours as {kept}. "
                "If you were adding text, run the same command again to keep both additions."
            ) from None
    saved = out or library.reference(library.add(model, hint))
    print_facts(summary.summary(opened(model)))
    remark(summary.notes_of(opened(model)))
    print(f"Saved. Explore it with: {shell.command(['dw2v', 'app', saved])}")
