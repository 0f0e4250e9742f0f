"""Work that every test would otherwise do again."""

import functools
import os
import shutil
from unittest import mock

from dw2v_core.disk import cache, storage
from dw2v_core.model import headlines


def unpack_headlines_once(patch, shared_home):
    """Each home gets hard links to one copy, which takes seconds to unpack and has 390 MB."""
    unpack = headlines.unpack

    def linking(archive, folder, key):
        if archive.filename != str(headlines.PACKED):
            return unpack(archive, folder, key)
        with storage.lock(first := shared_home.with_name(f"headlines-{key}")):
            if not first.exists():
                with storage.replacing(first) as scratch:
                    unpack(archive, scratch, key)
        shutil.copytree(first, folder, copy_function=os.link, dirs_exist_ok=True)

    patch.setattr(headlines, "unpack", linking)


def keep_the_shared_cache_whole(patch, shared_home):
    """Trimming reads every entry after each training, and this cache has thousands. Other homes are trimmed."""
    trim = cache._trim
    patch.setattr(cache, "_trim", lambda most: None if storage.home() == shared_home else trim(most))


def find_components_once(patch):
    """Every AppTest reads the metadata of all installed packages, which takes longer than drawing most pages."""
    from streamlit.components.v2 import manifest_scanner

    scan = functools.cache(manifest_scanner.scan_component_manifests)
    patch.setattr(manifest_scanner, "scan_component_manifests", scan)


def give_headlines(home):
    """Spare a server, which is another process, the unpacking."""
    with mock.patch.dict(os.environ, DW2V_HOME=str(home)):
        headlines.unpacked()
    return home
