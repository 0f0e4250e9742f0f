"""Scripts that are written without spaces."""

import dataclasses
import random

import pandas as pd
import pyarrow as pa
import pytest

import dw2v_core as dw2v
from dw2v_core.analyses.keywords.candidates import candidates
from dw2v_core.corpus import segmentation, steps
from dw2v_core.corpus.language import language_of
from dw2v_core.corpus.tokenizer import EDITION, Tokenizer
from dw2v_core.corpus.word_lists import stop_list
from dw2v_core.drawing.fonts import families_for, text_width, wrapped
from dw2v_core.uses.query import split_queries

TOKENIZER = Tokenizer(edition=EDITION, segments=True)
CHINESE = "我们的经济在这个时期发展了，但是他们也有很多问题。因为市场和政府都不是万能的。"
TRADITIONAL = "我們的經濟在這個時期發展了，但是他們也有很多問題。因為市場和政府都不是萬能的。"
JAPANESE = "私は東京の大学で経済を勉強しています。これはとても難しいことですが、友達と話すのが楽しい。"
THAI = "รัฐบาลจะพัฒนาเศรษฐกิจของประเทศ และประชาชนที่อยู่ในเมืองก็มีน้ำสำหรับการทำงาน"
SENTENCES = [
    "😀𠮷先生说：“人工智能改变了经济。”",
    "我们用iPhone手机看书，市场很大！",
    "政府讨论人工，智能也是问题。",
    "他们研究中华人民共和国的历\n史。",
    "农民喝水，工人也喝茶？",
    "学生在大学研究生命的起源。",
    "这位研究生喜欢音乐。",
]


def corpus_of(sentences, between=""):
    texts = [between.join(random.Random(seed).sample(sentences, len(sentences))) for seed in range(40)]
    return pd.DataFrame({"text": texts, "date": [2000, 2001] * 20})


@pytest.fixture(scope="module")
def chinese():
    return dw2v.train(corpus_of(SENTENCES), keep_words=["人民共和国"])


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("😀𠮷说：用ｉＰｈｏｎｅ看2008年的经济。", "😀 𠮷 说 用 ｉＰｈｏｎｅ 看 2008 年 的 经济"),
        ("東京のﾃﾞｰﾀを見る　café's", "東京 の ﾃﾞｰﾀ を 見る café"),
        ("น้ำสำคัญมาก", "น้ำ สำคัญ มาก"),
        ("น\u0e4d\u0e49าส\u0e4dาคัญ", "น\u0e4d\u0e49า ส\u0e4dาคัญ"),
        ("ພາສາລາວ", "ພາສາ ລາວ"),
    ],
)
def test_words_are_found_where_they_are_written(text, written):
    assert [text[start:stop] for start, stop in TOKENIZER.spans(text)] == written.split()
    assert TOKENIZER.words(text) == [TOKENIZER.fold(word) for word in written.split()]


@pytest.mark.parametrize(("text", "language"), [(CHINESE, "zh"), (TRADITIONAL, "zh"), (JAPANESE, "ja"), (THAI, "th")])
def test_the_language_is_recognised_and_so_are_spaces_between_words(text, language):
    spaced = segmentation.spaced(text)
    assert language_of([text]) == language_of([spaced]) == language
    assert segmentation.is_segmented([spaced])
    assert not segmentation.is_segmented([text])
    assert not segmentation.is_segmented([spaced, text])


def test_verse_is_not_taken_for_segmented_text():
    assert not segmentation.is_segmented(["床前明月光，\n疑是地上霜。\n"])


def test_training_keeps_words_of_one_character_and_drops_function_words(chinese):
    assert all(word in chinese for word in ("经济", "说", "iphone", "历史", "人民 共和国"))
    assert not any(word in chinese for word in ("的", "我们"))


@pytest.mark.parametrize(
    ("query", "line"),
    [
        ("经济", ["😀𠮷先生说：“人工智能改变了", "经济", "。”"]),
        ("人工智能", ["😀𠮷先生说：“", "人工智能", "改变了经济。”"]),  # and never across the comma
        ("iphone手机", ["我们用", "iPhone手机", "看书，市场很大！"]),
        ("历史", ["他们研究中华人民共和国的", "历史", "。"]),
        ("人民共和国", ["他们研究中华", "人民共和国", "的历史。"]),
        ("人工智*", ["😀𠮷先生说：“", "人工智能", "改变了经济。”"]),
        ('"iPhone手机"', ["我们用", "iPhone手机", "看书，市场很大！"]),
        ("农民", ["", "农民", "喝水，工人也喝茶？"]),
    ],
)
def test_a_passage_is_its_sentence_as_written(chinese, query, line):
    assert dw2v.passages(chinese, query)[["left", "match", "right"]].to_numpy().tolist() == [line] * 40


def test_a_string_is_found_where_the_user_split_it_otherwise():
    assert TOKENIZER.words("研究生") == ["研究生"]
    sentences = [*SENTENCES[:-1], "他们研究生和死的问题。"]
    model = dw2v.train(corpus_of([segmentation.spaced(each).replace("研究生", "研究 生") for each in sentences]))
    assert dw2v.passages(model, "研究生")["match"].tolist() == ["研究 生"] * 40


@pytest.mark.parametrize(("query", "match"), [("共和", "共和国"), ("命的起", "生命的起源"), ("*华人*", "中华人民")])
def test_a_string_that_no_whole_words_spell_is_found_inside_words(chinese, query, match):
    assert dw2v.passages(chinese, query)["match"].tolist() == [match] * 40


def test_a_string_that_the_text_lacks_is_refused(chinese):
    with pytest.raises(dw2v.UnknownWordError, match="does not occur"):
        dw2v.passages(chinese, "天气预报")


def test_full_width_commas_part_queries():
    assert split_queries("经济，市场、政府") == ["经济", "市场", "政府"]


def test_context_is_cut_at_a_word_and_by_its_width():
    assert segmentation.fitting("经济发展问题", 10) == 4
    assert segmentation.fitting("经济发展的", 7, from_end=True) == 3


def test_a_string_is_spelled_in_every_way_that_the_known_words_allow():
    known = pa.array(["研究", "研究生", "生命", "命", "生"])
    assert set(segmentation.splittings("研究生命", known, 9)) == {
        ("研究", "生命"),
        ("研究生", "命"),
        ("研究", "生", "命"),
    }


def test_text_with_spaces_keeps_its_words():
    model = dw2v.train(
        corpus_of(
            ["中华人民共和国 发展 人工智能 。", "学生 研究 经济 历史 ，", "农民 喜欢 音乐 电影 市场 茶 水 。"], " "
        )
    )
    assert "中华人民共和国" in model
    assert "人工" not in model
    assert len(dw2v.passages(model, "人工智能")) == 40


def test_an_earlier_model_keeps_its_rules(monkeypatch):
    assert "我们" in stop_list("zh") - stop_list("zh", edition=3)
    assert Tokenizer(edition=3).words("人工智能，经济") == ["人工智能", "经济"]
    read = steps.documents_of
    monkeypatch.setattr(steps, "documents_of", lambda *given: dataclasses.replace(read(*given), edition=3))
    with pytest.raises(dw2v.Dw2vError, match="Train a new model"):
        dw2v.train(corpus_of(SENTENCES))


def test_keywords_are_words_and_keep_their_places():
    text = "😀 我们的经济和 GDP 发展。"
    assert [text[start:stop] for start, stop in candidates(text, "zh", segment=True).spans] == ["经济", "GDP", "发展"]


def test_a_long_title_is_wrapped_whole():
    lines = wrapped(CHINESE, 100, 10)
    assert "".join(lines) == CHINESE
    assert max(text_width(line, 10) for line in lines) <= 100


def test_a_figure_is_drawn_with_an_installed_font(chinese, recwarn):
    families, lacking = families_for("经济")
    if lacking:
        pytest.skip("no font for Chinese is installed")
    figure = dw2v.plot.passages(chinese, "经济", dpi=50)
    assert families[1] in figure.file("svg").decode()
    assert figure.file("pdf").count(b"/FontFile") >= 2
    assert not [each for each in recwarn if "font" in str(each.message)]
