import dataclasses
import datetime
import gzip
import pickle

import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.linalg

from dw2v_core import Dw2vError, Dw2vWarning, load
from dw2v_core.analyses import ANALYSES
from dw2v_core.analyses.evaluation.analysis import Evaluation
from dw2v_core.drawing.style import Style
from dw2v_core.exchange.exporting import export_vectors
from dw2v_core.exchange.importing import import_vectors
from dw2v_core.model.model import opened
from dw2v_core.training.methods import align

WORDS = ["null", "café", "pear", "plum", "ship", "reef", "drum"]
VECTORS = np.random.default_rng(0).normal(size=(12, len(WORDS), 3)).astype(np.float32)


def write_text(path, vectors=VECTORS[0], words=WORDS, header=True):
    lines = [f"{word} {' '.join(map(str, vector))}\n" for word, vector in zip(words, vectors, strict=True)]
    data = (f"{len(words)} {vectors.shape[1]}\n" * header + "".join(lines)).encode()
    path.write_bytes(gzip.compress(data) if path.suffix == ".gz" else data)
    return path


def vectors_of(model, words=WORDS):
    return model.vectors[:, opened(model).exact_ids(words)]


def test_alignment_is_procrustes_on_the_words_present_in_both():
    vectors, present = VECTORS[:3].copy(), np.ones((3, len(WORDS)), bool)
    present[1, 0] = False
    align(vectors, present)
    assert (vectors[0] == VECTORS[0]).all()
    for period in (1, 2):
        rotation, _ = scipy.linalg.orthogonal_procrustes(VECTORS[period, 1:], vectors[period - 1, 1:])
        np.testing.assert_allclose(vectors[period], VECTORS[period] @ rotation, atol=1e-5)


def test_word2vec_files_are_named_ordered_and_aligned(tmp_path):
    turned = VECTORS[0] @ np.linalg.qr(VECTORS[1, :3])[0]
    write_text(tmp_path / "b_1000d_1990.vec.gz")
    write_text(tmp_path / "a_1000d_2000.txt", turned[:0:-1], WORDS[:0:-1], header=False)
    (tmp_path / "README.txt").write_text("About these vectors")
    model = import_vectors(tmp_path)
    assert (model.periods, model.counts) == (["1990", "2000"], None)
    np.testing.assert_allclose(vectors_of(model)[1], [[0, 0, 0], *VECTORS[0, 1:]], atol=1e-5)
    np.testing.assert_allclose(vectors_of(import_vectors(tmp_path, aligned=True))[1, 1:], turned[1:])


def test_a_kept_word_is_read_however_far_down_a_file_it_is(tmp_path):
    paths = [write_text(tmp_path / "z.txt"), write_text(tmp_path / "a.txt", VECTORS[1, ::-1], WORDS[::-1])]
    model = import_vectors(paths, aligned=True, max_words=2, periods="before, after")
    assert (model.words, model.periods) == (["null", "drum"], ["before", "after"])
    assert (model.vectors == VECTORS[:2, [0, -1]]).all()
    assert "2 commonest" in opened(model).manifest.notes[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "first line"),
        (b"3 3\npear 1 2 3\n", "ends after 1 of its 3"),
        (b"2 3\npear 1 2 3\nplum 1 2\n", "“plum” has 2 numbers"),
        (b"1 3\npear 0,125 0,25 0,375\n", "0,125"),
        (b"1 3\npear 1 nan 3\n", "“pear”.*finite"),
        (b"1 3\npear \x00\x00\x80", "ends after 0"),
        (b"1 2\npear 1 2\n", "same number"),
        (b"1 3\nother 1 2 3\n", "no word in common"),
        (b"0 3\n", "no vectors"),
        (gzip.compress(b"1 3\npear 1 2 3\n")[:15], "Cannot read"),
    ],
)
def test_a_bad_file_is_explained(tmp_path, content, message):
    write_text(tmp_path / "1990.txt")
    (tmp_path / "1991.txt").write_bytes(content)
    with pytest.raises(Dw2vError, match=message):
        import_vectors(tmp_path)


def test_limits(tmp_path, run):
    assert "no vectors" in run("import", tmp_path, fails=True)
    assert "two" in run("import", write_text(tmp_path / "0.txt"), fails=True)
    assert "500,000" in run("import", tmp_path, "--max-words", 500_001, fails=True)
    for number in range(2):
        (tmp_path / f"{number}.txt").write_text("9 1001\n")
    assert "1,001 dimensions" in run("import", tmp_path, fails=True)
    assert "needs 2 names" in run("import", tmp_path, "--periods", "a", fails=True)
    for number in range(501):
        (tmp_path / f"{number}.txt").touch()
    assert "limit is 500" in run("import", tmp_path, fails=True)


def test_histwords(tmp_path):
    vectors = VECTORS[:2].copy()
    vectors[0, 2] = 0
    python2 = b"(l" + b"".join(b"U%c%sa" % (len(word.encode()), word.encode()) for word in WORDS) + b"."
    for year, matrix in zip((1900, 1910), vectors, strict=True):
        np.save(tmp_path / f"{year}-w.npy", matrix.astype(float))
        (tmp_path / f"{year}-vocab.pkl").write_bytes(python2)
    model = import_vectors(tmp_path)
    assert model.periods == ["1900s", "1910s"]
    assert (vectors_of(model) == vectors).all()
    assert opened(model).present(slice(None), opened(model).word_id("pear")).tolist() == [False, True]
    (tmp_path / "1900-vocab.pkl").write_bytes(pickle.dumps([datetime.date(1900, 1, 1)]))
    with pytest.raises(Dw2vError, match=r"asks for datetime\.date"):
        import_vectors(tmp_path)


def test_the_papers_files(tmp_path):
    for name in ("embeddings", "misc"):
        (tmp_path / name).mkdir()
    for number, matrix in enumerate(VECTORS):
        scipy.io.savemat(tmp_path / f"embeddings/embeddings_{number}.mat", {"any": matrix})
    scipy.io.savemat(tmp_path / "all.mat", {f"U_{number}": matrix for number, matrix in enumerate(VECTORS)})
    with pytest.raises(Dw2vError, match="`words`"):
        import_vectors(tmp_path / "embeddings")
    words = tmp_path / "misc/wordIDHash.csv"
    words.write_text("".join(f"{row},{word},{row + 5}\n" for row, word in enumerate(WORDS)), encoding="utf-8")
    for model in (import_vectors(tmp_path / "embeddings"), import_vectors(tmp_path / "all.mat", words=words)):
        assert model.periods == [str(year) for year in range(1990, 2002)]
        assert (model.words, model.counts) == (WORDS[::-1], None)
        assert (vectors_of(model) == VECTORS).all()
    words.write_text("0,pear,1\n")
    with pytest.raises(Dw2vError, match=r"any \(7×3\)"):
        import_vectors(tmp_path / "embeddings")


def test_a_word_list_that_has_been_through_a_spreadsheet(tmp_path):
    scipy.io.savemat(tmp_path / "all.mat", {"U_0": VECTORS[0], "U_1": VECTORS[1]})
    words = ["pear", "TRUE", "0", "FALSE", "0", "reef", "drum"]
    (tmp_path / "wordIDHash.csv").write_text("".join(f"{row},{word},{9 - row}\n" for row, word in enumerate(words)))
    model = import_vectors(tmp_path / "all.mat", periods="early, late")
    assert model.words == ["pear", "true", "0", "false", "reef", "drum"]
    assert (vectors_of(model, model.words) == VECTORS[:2, [0, 1, 2, 3, 5, 6]]).all()
    assert opened(model).manifest.notes == ["wordIDHash.csv repeats 0. The first row of each was used."]


@pytest.mark.parametrize("form", [{}, {"write_header": False}, {"binary": True}])
@pytest.mark.parametrize("key", ["new york", "plan b", "pear jam", "são tomé"])
@pytest.mark.parametrize("place", [0, 4, 7])
def test_a_word_with_a_space_is_named(tmp_path, form, key, place):
    keyed = pytest.importorskip("gensim.models").KeyedVectors(50)
    keyed.add_vectors([*WORDS[:place], key, *WORDS[place:]], np.random.default_rng(place).normal(size=(8, 50)))
    for year in (1990, 2000):
        keyed.save_word2vec_format(str(tmp_path / f"{year}.w2v"), **form)
    with pytest.raises(Dw2vError, match=f"holds a space \\(“{key}”\\)"):
        import_vectors(tmp_path)


def test_binary_vectors_that_begin_like_the_rest_of_a_word_are_read(tmp_path):
    vectors = VECTORS[0].copy()
    vectors[:, 0] = np.frombuffer(b"ab ?", "<f4")[0]
    words = [*WORDS[:-1], "caf\ufffd"]
    records = [f"{word} ".encode() + vector.tobytes() for word, vector in zip(words, vectors, strict=True)]
    for year in (1990, 2000):
        (tmp_path / f"{year}.bin").write_bytes(b"7 3\n" + b"".join(records))
    assert (vectors_of(import_vectors(tmp_path, aligned=True), words) == vectors).all()


@pytest.mark.parametrize("ending", [".model", ".kv", ".bin", ".w2v.gz"])
def test_gensims_own_files_are_named(tmp_path, ending):
    keyed = pytest.importorskip("gensim.models").KeyedVectors(3)
    keyed.add_vectors(WORDS, VECTORS[0])
    for year in (1990, 2000):
        keyed.save(str(tmp_path / f"{year}{ending}"), separately=["vectors"])
    for given in (tmp_path, tmp_path / f"1990{ending}", sorted(tmp_path.iterdir())):
        with pytest.raises(Dw2vError, match=r"gensim's save\(\).*save_word2vec_format"):
            import_vectors(given)


def test_fasttexts_own_files_are_named(tmp_path):
    fasttext = pytest.importorskip("gensim.models.fasttext")
    theirs = fasttext.FastText([WORDS], vector_size=4, min_count=1, bucket=10, epochs=1, workers=1)
    for year in (1990, 2000):
        fasttext.save_facebook_model(theirs, str(tmp_path / f"{year}.bin"))
        theirs.wv.save_word2vec_format(str(tmp_path / f"{year}.vec"))
    with pytest.raises(Dw2vError, match=r"1990\.bin is a whole fastText model.*\.vec"):
        import_vectors(tmp_path)
    assert sorted(import_vectors(sorted(tmp_path.glob("*.vec"))).words) == sorted(WORDS)


@pytest.mark.parametrize("format", ["word2vec", "word2vec-binary", "parquet"])
def test_round_trip(model, tmp_path, run, format):
    run("export", model.folder, "--out", tmp_path / "out", "--format", format)
    run("import", tmp_path / "out", "--aligned", "--out", tmp_path / "back")
    back = load(tmp_path / "back")
    assert back.periods == model.periods
    used = model.counts > 0
    assert not used[0, model.words.index("internet")]
    assert (vectors_of(back, model.words) == model.vectors * used[..., None]).all()
    if format == "parquet":
        assert (back.counts[:, opened(back).exact_ids(model.words)] == model.counts).all()


@pytest.mark.parametrize("binary", [False, True])
def test_gensim_reads_our_files_and_we_read_its(model, tmp_path, binary):
    keyed = pytest.importorskip("gensim.models").KeyedVectors
    format = "word2vec-binary" if binary else "word2vec"
    for path in export_vectors(model, tmp_path, format=format, periods=[2000, 2007], min_count=3):
        theirs = keyed.load_word2vec_format(path, binary=binary)
        assert ("internet" in theirs) == (path.stem == "2007")
        ours = model.most_similar("apple", path.stem, topn=3)["word"].tolist()
        assert [word for word, _ in theirs.most_similar("apple", topn=3)] == ours
        theirs.save_word2vec_format(str(path), binary=binary)
    assert (vectors_of(import_vectors(tmp_path, aligned=True), ["apple"]) == vectors_of(model, ["apple"])[::7]).all()


def test_phrases_and_awkward_labels(tmp_path):
    for number in range(2):
        scipy.io.savemat(tmp_path / f"{number}.mat", {"U": VECTORS[number]})
    (tmp_path / "list.txt").write_text("\n".join(["new york", *WORDS[1:]]), encoding="utf-8")
    model = import_vectors(tmp_path, words=tmp_path / "list.txt", periods=["../a", "a"])
    paths = export_vectors(model, tmp_path / "out")
    assert [path.name for path in paths] == ["1-a.txt", "2-a.txt"]
    assert paths[0].read_bytes().startswith(b"7 3\nnew_york ")
    table = pd.read_parquet(*export_vectors(model, tmp_path / "out", format="parquet", periods="a"))
    assert list(table) == ["period", "word", "count", "vector"]
    assert (table["word"][0], table["count"].count()) == ("new york", 0)


def test_export_can_include_the_vectors_that_smoothing_gave(model, tmp_path):
    back = import_vectors(export_vectors(model, tmp_path, format="parquet", min_count=0))
    assert (vectors_of(back, model.words) == model.vectors).all()


@pytest.mark.parametrize("format", ["word2vec", "word2vec-binary", "parquet"])
def test_export_runs_again_and_replaces_another_only_when_told(model, tmp_path, run, format):
    command = ["export", model.folder, "--out", tmp_path, "--format", format]
    assert run(*command) == run(*command)
    assert "--overwrite" in run(*command, "--min-count=0", fails=True)
    run(*command, "--min-count=0", "--overwrite")
    assert (vectors_of(import_vectors(tmp_path, aligned=True), model.words) == model.vectors).all()


def test_a_period_with_no_word_to_export_is_named(model, tmp_path):
    most = model.counts.max(axis=1)
    with pytest.warns(Dw2vWarning, match="nothing is written"):
        paths = export_vectors(model, tmp_path, min_count=int(most.max()))
    assert [path.stem for path in paths] == list(np.array(model.periods)[most == most.max()])
    with pytest.raises(Dw2vError, match="Lower `min_count`"):
        export_vectors(model, tmp_path, min_count=int(most.max()) + 1)


def test_export_overwrites_nothing(model, tmp_path, run):
    (tmp_path / "2003.txt").write_text("mine")
    assert "2003.txt exists" in run("export", model.folder, "--out", tmp_path, fails=True)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("2003.txt", "mine")]
    assert "dw2v model" in run("export", model.folder, "--out", model.folder / "inner", fails=True)


@pytest.fixture(scope="module")
def imported(model, tmp_path_factory):
    return import_vectors(export_vectors(model, tmp_path_factory.mktemp("vectors")))


# What vectors without text or counts give: an answer, or a refusal. A new analysis needs a line in one of the two.
ANSWERED = ["trajectory", "popularity", "equivalence", "changes", "atlas", "compare", "axis", "sizes"]
REFUSED = {
    "passages": "needs the original text",
    "collocates": "needs the original text",
    "drivers": "needs the original text",
    "adopters": "needs the original text",
    "senses": "needs the original text",
    "groups": "needs the original text",
    "laws": "needs the original text",
    "keywords": "needs the original text",
    "keyword-timeline": "needs the original text",
}


def request_for(name, word):
    kind = next(each.request for each in ANALYSES if each.name == name)
    fields = {field.name for field in dataclasses.fields(kind)}
    given = {"word": word, "projection": "pca", "poles": ("pear, plum", "chip, disk")}
    return kind(**{key: value for key, value in given.items() if key in fields})


def test_every_analysis_states_what_imported_vectors_give():
    assert sorted([*ANSWERED, *REFUSED, "evaluation"]) == sorted(each.name for each in ANALYSES)


@pytest.mark.parametrize("word", ["apple", "internet"])
@pytest.mark.parametrize("name", ANSWERED)
def test_imported_vectors_are_answered(imported, name, word):
    answer = request_for(name, word).run(opened(imported))
    assert len(answer.data) and answer.draw(Style()).data


@pytest.mark.parametrize("name", REFUSED)
def test_imported_vectors_are_told_what_they_lack(imported, name):
    with pytest.raises(Dw2vError, match=REFUSED[name]) as refusal:
        request_for(name, "apple").run(opened(imported))
    assert "imported" in str(refusal.value).lower()


def test_imported_vectors_are_scored(imported, tmp_path):
    (tmp_path / "pairs.csv").write_text("violin-2000,violin-2007\n")
    answer = Evaluation(gold=str(tmp_path / "pairs.csv")).run(opened(imported))
    assert answer.tables["scores"]["scored"].iloc[0] == 1 and answer.draw(Style()).data


def test_words_that_are_not_utf8_are_refused(tmp_path):
    for year in (1990, 2000):
        (tmp_path / f"{year}.txt").write_bytes(b"2 2\ntea 1 2\ncaf\xe9 3 4\n")
        np.save(tmp_path / f"{year}-w.npy", VECTORS[0, :1])
        (tmp_path / f"{year}-vocab.pkl").write_bytes(b"(lU\x04caf\xe9a.")  # a list of one Python 2 string
    for pattern, name in [("*.txt", "1990.txt"), ("*.npy", "1990-vocab.pkl")]:
        with pytest.raises(Dw2vError, match=f"{name} is not UTF-8.*caf.*Save"):
            import_vectors(sorted(tmp_path.glob(pattern)))


def test_files_named_for_months_go_in_order_of_time(tmp_path):
    months = ["Nov 2019", "Dec 2019", "Jan 2020"]
    for month, vectors in zip(months, VECTORS, strict=False):
        write_text(tmp_path / f"{month}.txt", vectors)
    model = import_vectors(tmp_path, aligned=True)
    assert model.periods == months
    assert (vectors_of(model) == VECTORS[:3]).all()
