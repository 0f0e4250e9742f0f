"""The public `Study`."""

import contextlib
import hashlib
import os
from pathlib import Path

from dw2v_core.analyses.picture import Picture
from dw2v_core.compute.work import Progress
from dw2v_core.config.checks import checked
from dw2v_core.disk import storage
from dw2v_core.disk.files import save_file
from dw2v_core.errors import Dw2vError
from dw2v_core.model import headlines, library
from dw2v_core.model.model import Model, opened
from dw2v_core.model.opened import OpenModel, open_model
from dw2v_core.report import document, views
from dw2v_core.study import entries


def _last_seen(key: str) -> Path:
    """Where a model lies is noted on this machine, and never in the study."""
    return storage.home() / "seen" / hashlib.sha256(key.encode(errors="replace")).hexdigest()[:16]


def _model_of(entry: entries.Entry) -> OpenModel:
    """The model that made it, and never another."""
    folders = list(library.list_models().values())
    with contextlib.suppress(OSError):
        folders.append(Path(os.fsdecode(_last_seen(entry.model_key).read_bytes())))
    if entry.model == headlines.NAME:
        folders.append(headlines.unpacked())
    for folder in folders:
        if storage.is_model(folder) and views.is_own_model(entry, folder.name, folder):
            return open_model(folder)
    raise Dw2vError(
        f"Its model, {entry.model}, was deleted or replaced, or is not on this machine. "
        "Name the model to use, as with --model."
    )


class Study:
    """A study holds views with notes, in one JSON file.

    Parameters
    ----------
    path
        The file to open, or to start if there is none. `add` saves to it.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> study = dw2v.Study("energy.dw2v.json")
    >>> study.add(dw2v.plot.popularity(model, "energy"), note="How often it was used.")
    >>> study.export("report.html")
    """

    @checked
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = storage.user_path(path).absolute()
        entries.read(self.path)

    @checked
    def add(self, picture: Picture | None = None, note: str = "") -> None:
        """Add a picture from `dw2v.plot` with a note, or a note alone."""
        entries.add(self.path, views.of_picture(picture, note) if picture else entries.Entry(note=note))
        if picture:
            with contextlib.suppress(OSError):  # the export then asks for the model
                (place := _last_seen(picture._model.manifest.key)).parent.mkdir(parents=True, exist_ok=True)
                place.write_bytes(os.fsencode(picture._model.folder.absolute()))

    @checked
    def export(
        self,
        path: str | os.PathLike[str],
        *,
        model: Model | str | os.PathLike[str] | None = None,
        overwrite: bool = False,
        progress: Progress | None = None,
    ) -> None:
        """Make every view again, from its own model or from `model`, and write a report that ends in html or zip.

        `progress` is called as `progress(step, done, total)` while the work goes on.
        """
        target = storage.user_path(path)
        if (kind := target.suffix.lower()[1:]) not in document.FORMATS:
            raise Dw2vError(f"Cannot tell the format of {target.name}. End its name with html or zip.")
        if not (found := entries.read(self.path)):
            raise Dw2vError(f"There is no study with entries at {self.path}. Check the name, or add a view first.")
        given = None if model is None else opened(model)
        title = self.path.name.removesuffix(".json").removesuffix(".dw2v")

        def remake(entry: entries.Entry) -> views.View:
            return views.remake(entry, given or _model_of(entry))

        save_file(target, document.report(found, remake, kind, title, progress), overwrite)

    def __repr__(self) -> str:
        return f"<dw2v study {self.path.name}: {len(entries.read(self.path))} entries>"
