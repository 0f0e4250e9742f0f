import base64
import io
from pathlib import Path

import nbclient
import nbformat
import pytest
from PIL import Image


@pytest.mark.slow
def test_the_example_shows_three_figures_and_saves_one(sotu, tmp_path):
    notebook = nbformat.read(Path(__file__).parents[1] / "docs" / "example.ipynb", 4)
    nbclient.NotebookClient(notebook, timeout=300, resources={"metadata": {"path": str(tmp_path)}}).execute()
    outputs = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    figures = [each for each in outputs if "image/png" in each]
    assert [each["application/vnd.plotly.v1+json"]["layout"]["meta"] for each in figures] == [
        "energy, 1790s–2020s",
        "Popularity of slavery, tariff, inflation",
        "Equivalents through time",
    ]
    assert Image.open(io.BytesIO(base64.b64decode(figures[0]["image/png"]))).width == 1500
    assert (tmp_path / "energy.pdf").read_bytes().startswith(b"%PDF")
