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
    """A collection of figures and notes, kept in one JSON file, from which you can export a report.

    Parameters
    ----------
    path
        The study's file. If it does not exist yet, the first call of `add` creates it.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> study = dw2v.Study("energy.dw2v.json")
    >>> study.add(dw2v.plot.popularity(model, "energy"), note="How often it occurs.")
    >>> study.export("report.html")
    """

    @checked
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = storage.user_path(path).absolute()
        entries.read(self.path)

    @checked
    def add(self, picture: Picture | None = None, note: str = "") -> None:
        """Add a figure with a note, or a note alone, to the end of the study, and save the study's file.

        Parameters
        ----------
        picture
            A picture, as returned by a function in `dw2v.plot`. The study records how the picture was made, so changes
            that you made to `picture.figure` are not kept.
        note
            Your own text about the picture.

        Examples
        --------
        >>> model = dw2v.train("sotu")
        >>> study = dw2v.Study("energy.dw2v.json")
        >>> study.add(note="This study follows the word energy.")
        >>> study.add(dw2v.plot.popularity(model, "energy"))
        """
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
        """Draw every figure of the study again, and write a report with the figures, notes and methods.

        Parameters
        ----------
        path
            The file to write. An `.html` file is a single page that works offline. A `.zip` file also holds the figures
            for print, and their data.
        model
            A model, or its folder or name, from which to draw all the figures. The report then lists the findings that
            changed. By default, each figure is drawn from the model that made it.
        overwrite
            Replace an existing file whatever it holds. By default, dw2v replaces only a file that it saved itself and
            that has not been changed since.
        progress
            A function that is called as `progress(step, done, total)` during long work. `step` names the current step,
            and `done` and `total` count its parts.

        Examples
        --------
        >>> model = dw2v.train("sotu")
        >>> study = dw2v.Study("energy.dw2v.json")
        >>> study.add(dw2v.plot.popularity(model, "energy"))
        >>> study.export("report.html")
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
