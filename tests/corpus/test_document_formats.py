"""Word, PDF, HTML, TEI and caption files."""

import gzip
import io
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from test_exported_files import notes, refusal
from test_reading import dated, in_scratch_folder, read, write  # noqa: F401

import dw2v_core
from dw2v_core.config.settings import Settings
from dw2v_core.errors import Dw2vError
from dw2v_core.reading import archives, discovery
from dw2v_core.reading import report as reasons
from dw2v_core.reading.extraction import extract
from dw2v_core.reading.extraction import word as word_reader
from dw2v_core.training.pipeline import prepare_corpus

SPACES = 'xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:mc="urn:mc"'


def run(text):
    return f"<r><t>{text}</t></r>"


def word(body, **parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("_rels/.rels", '<R><R Type="x/officeDocument" Target="/word/document2.xml"/></R>')
        for name, content in {"document2": body, **parts}.items():
            zipped.writestr(f"word/{name}.xml", f"<document {SPACES}>{content}</document>")
    return file.getvalue()


SCAN = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q "  # a picture that fills the page


def pdf(*pages, trailer=""):
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    for page in pages:
        lines = page.removeprefix(SCAN).splitlines()
        drawn = SCAN * page.startswith(SCAN) + "BT /F 12 Tf 14 TL 50 700 Td "
        drawn += " ".join(f"({line}) '" for line in lines) + " ET"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]{font}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(drawn)}>>\nstream\n{drawn}\nendstream")
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def tei(body, header=""):
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>{header}</teiHeader><text>{body}</text></TEI>'


def source(content):
    return f"<sourceDesc>{content}</sourceDesc>"


def vtt(*cues):
    """Each cue is its milliseconds on the screen, and its lines."""
    return "WEBVTT\n\n" + "".join(f"00:00:01.000 --> 00:00:01.{length:03}\n{text}\n\n" for length, text in cues)


def text_of(name, content, **settings):
    [(_, text)] = dated(write(f"1990{name}", content), **settings)
    return " ".join(text.split())


RAIN = {
    ".docx": word(f"<p>{run('Rain fell.')}</p>"),
    ".pdf": pdf("Rain fell."),
    ".HTML": b"<p>Rain fell.",
    ".xml": tei("<p>Rain fell.</p>").encode(),
    ".en.vtt": vtt((900, "Rain fell.")).encode(),
    ".srt": b"1\n00:00:01,000 --> 00:00:02,000\nRain fell.\n",
}


@pytest.mark.parametrize("suffix", RAIN)
def test_documents_are_read_wherever_text_files_are(suffix):
    write(f"in/a_1990{suffix}", RAIN[suffix])
    write(f"in/~$a_1990{suffix}", "a lock file")
    write(f"in/b_1991{suffix}.gz", gzip.compress(RAIN[suffix]))
    both = [(19900000, "Rain fell."), (19910000, "Rain fell.")]
    for given in ("in", "in/*", shutil.make_archive("in", "zip", "in"), shutil.make_archive("in", "gztar", "in")):
        assert sorted(dated(given)) == both
    assert dated(f"in/a_1990{suffix}") == both[:1]


LONG = "rain fell on green hills " * 60


def years():
    corpus = prepare_corpus("in", Settings(metadata="in/meta.csv", period="1y"))
    return {(row["source"], row["date"] // 10000) for row in corpus.documents(list(range(len(corpus.rows))))}


@pytest.mark.parametrize("cut", [0, 1, 2], ids=["whole names", "no suffix", "no language"])
def test_a_table_names_documents_with_or_without_their_suffix(monkeypatch, cut):
    monkeypatch.setattr(discovery, "BATCH_FILES", 1)  # as large PDFs are read, one of which has no row
    files = {
        "a.docx": word(f"<p>{run(LONG)}</p>"),
        "b.xhtml": LONG,
        "c.en.vtt": vtt((900, LONG)),
        "d.tei": f"<teiCorpus>{tei(LONG, source('<date>1701</date>')) * 2}</teiCorpus>",
    }
    for name, content in {**files, "unlisted.pdf": RAIN[".pdf"]}.items():
        write(f"in/{name}", content)
    rows = (f"{name.rsplit('.', cut)[0]},{year}\n" for year, name in enumerate(files, 2001))
    write("in/meta.csv", "item,year\n" + "".join(rows))
    assert years() == set(zip(files, range(2001, 2005), strict=True))


def test_a_table_names_captions_by_the_id_of_their_video():
    for name in ("Talk 2 [x-Y_1].en.vtt", "Talk 1 [x-Z_2].en.vtt"):
        write(f"in/{name}", vtt((900, LONG)))
    write("in/meta.csv", "id,year\nx-Y_1,2001\nx-Z_2,2002\n")
    assert years() == {("Talk 2 [x-Y_1].en.vtt", 2001), ("Talk 1 [x-Z_2].en.vtt", 2002)}


BOX = f"<txbxContent><p>{run('box')}</p></txbxContent>"
TWICE = (
    f"<r><mc:AlternateContent><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback></mc:AlternateContent></r>"
)


@pytest.mark.parametrize(
    ("paragraph", "text"),
    [
        (f"{run('har')}\n <proofErr/><hyperlink>{run('bour')}</hyperlink>", "harbour"),
        (f"{run('har')}{TWICE}{run('bour')}", "harbour box"),
        (f"<del><r><delText>x</delText><tab/></r></del><moveFrom>{run('y')}</moveFrom><ins>{run('new')}</ins>", "new"),
        (f"<r><instrText>ADDIN ZOTERO</instrText></r>{run('cited')}<r><rPr><vanish/></rPr><t>x</t></r>", "cited"),
        (f"{run('Lee')}<r><rPr><vertAlign val='superscript'/></rPr><t>1</t></r>", "Lee 1"),
        ("<r><t>a</t><tab/><t>b</t><br/><t>c</t><softHyphen/><t>d\u00ade</t><noBreakHyphen/><t>f</t></r>", "a b cde-f"),
    ],
)
def test_word_paragraphs(paragraph, text):
    assert text_of(".docx", word(f"<p>{paragraph}</p>")) == text


def test_word_tables_and_notes_but_no_headers_or_comments():
    one, two, note, other = (f"<p>{run(each)}</p>" for each in ("one", "two", "note", "other"))
    content = word(f"<tbl><tr><tc>{one}</tc><tc>{two}</tc></tr></tbl>", footnotes=note, header1=other, comments=other)
    assert text_of(".docx", content) == "one two note"


@pytest.mark.parametrize(
    ("module", "limit"),
    [(archives, "MAX_UNPACKED_BYTES"), (archives, "MAX_MEMBERS"), (word_reader, "MAX_PART_BYTES")],
)
def test_a_word_file_obeys_the_limits(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 1 if limit == "MAX_MEMBERS" else 5000)
    assert "Split it" in refusal(write("1990.docx", word(f"<p>{run('a' * 10_000)}</p>")))


def test_pdf_words_are_joined_across_lines_and_pages():
    content = pdf("The har-\nbour has \\256sh\nin the har-\n1", "2\nbour mouth")
    assert text_of(".pdf", content) == "The harbour has fish in the harbour mouth"


def test_running_heads_are_not_text():
    bodies = [f"bour {name}\nsails\nfrom {name}\nto the {name} har-" for name in ("ann", "bob", "cy")]
    text = text_of(".pdf", pdf(*(f"Annual Report {n}\n{body}\nPage {n} of 3" for n, body in enumerate(bodies))))
    assert (text.count("harbour"), text.count("sails"), text.count("Report"), text.count("Page")) == (2, 3, 0, 0)
    assert text_of(".pdf", pdf(*["we\nsay\nthe\nsame\nagain"] * 3)).count("we say the same again") == 3


def test_each_chapter_may_have_its_own_running_head():
    titles = ["Ports", "Mills", "Roads", "Farms"]
    bodies = [f"bour {name}\nsails {name}\nfrom {name}\nto {name} har-" for name in "abcdefghijklmnopqrst"]
    contents = "\n".join(["A book", "Contents", *(f"{title} 1" for title in titles), "by", "Ann har-"])
    text = text_of(".pdf", pdf(contents, *(f"{titles[n // 5]} {n}\n{body}" for n, body in enumerate(bodies))))
    assert [text.count(each) for each in (*titles, "harbour", "sails")] == [1, 1, 1, 1, 20, 20]


@pytest.mark.parametrize(
    ("read_pages", "others", "count"),
    [
        (1, [SCAN] * 9, "9 of 10"),
        (2, [SCAN], "1 of 3"),
        (94, [SCAN] * 6, "6 of 100"),
        (1, [SCAN + "Downloaded from a library"] * 3, "3 of 4"),
        (28, [SCAN, ""], None),
        (1, [SCAN + "text\nthat\nOCR\nhas\nfound"] * 3, None),
    ],
)
def test_a_pdf_with_scanned_pages_is_read_and_named(read_pages, others, count):
    assert text_of(".pdf", pdf(*["Rain fell."] * read_pages, *others)).count("Rain fell.") == read_pages
    said = notes("1990.pdf")
    expected = f"Read only part of 1 file {reasons.PARTLY_SCANNED}: 1990.pdf ({count} pages)."
    assert said.startswith(expected) if count else not said


def test_pdfs_can_be_read_from_several_threads():
    def text(number):
        return extract(io.BytesIO(pdf(*[f"page of {number}"] * 5)), "a.pdf", "utf-8")[0].text

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(text, range(60))) == ["\n".join([f"page of {n}"] * 5) for n in range(60)]


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
ENCRYPTED = f"/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>"
UNREADABLE = {
    "scan.pdf": (pdf("", "7"), reasons.SCANNED),
    "cut.pdf": (pdf("Rain")[:40], reasons.DAMAGED),
    "locked.pdf": (pdf("Rain", trailer=ENCRYPTED), reasons.LOCKED),
    "cut.docx": (RAIN[".docx"][:-30], reasons.DAMAGED),
    "nothing.docx": (b"", reasons.DAMAGED),
    "locked.docx": (b"\xd0\xcf\x11\xe0" + bytes(600), reasons.LOCKED),
    "embedded.docx": (word(f"<p>{run('Title')}</p><altChunk/>"), reasons.EMBEDDED),
    "commas.vtt": (vtt((900, "one")) + "00:00:02,000 --> 00:00:03,000\ntwo\n", reasons.DAMAGED),
    "times.srt": (RAIN[".srt"] + b"\n2\n00:00:02 --> 00:00:03\ntwo\n", reasons.DAMAGED),
    "blank.html": (b"<script>draw()</script>", reasons.EMPTY_FILE),
    "wrong.html": (b'<meta charset="utf-8">caf\xe9', reasons.MISDECLARED),
    "prose.srt": (b"No cue here.", reasons.EMPTY_FILE),
    "cut.xml": (RAIN[".xml"][:-9], reasons.BAD_XML),
    "outside.xml": ('<!DOCTYPE TEI [<!ENTITY e SYSTEM "secret.txt">]>' + tei("<p>a &e;</p>"), reasons.BAD_XML),
    "dtd.xml": ('<!DOCTYPE TEI SYSTEM "secret.dtd">' + tei("<p>a &e;</p>"), reasons.BAD_XML),
    "included.xml": ('<!DOCTYPE TEI [<!ENTITY % d SYSTEM "secret.dtd">%d;]>' + tei("<p>a &e;</p>"), reasons.BAD_XML),
    "laughs.xml": (f'<!DOCTYPE TEI [<!ENTITY e0 "ha">{LAUGHS}]>' + tei("<p>&e9;</p>"), reasons.BAD_XML),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_file_is_named_and_the_rest_are_read(name):
    content, reason = UNREADABLE[name]
    write("secret.txt", "secret")
    write("secret.dtd", '<!ENTITY e "secret">')
    write(f"in/1990_{name}", content)
    write("in/1991.pdf", RAIN[".pdf"])
    assert dated("in") == [(19910000, "Rain fell.")]
    assert f"Skipped 1 file {reason}: 1990_{name}." in notes("in")


def test_nothing_but_scans_is_an_error():
    with pytest.raises(Dw2vError, match=r"No document.*1990\.pdf.*OCR"):
        dw2v_core.train(write("1990.pdf", pdf("")))


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("<title>t</title><style>p{}</style><p>a<script>x('<p>')</script><!-- c --><template><p>t</p></template>", "a"),
        ("<noscript>n</noscript><nav>m</nav><p hidden>h</p><p style='display: none'>h</p>a", "a"),
        ("<p><b>H</b>ar<wbr>bo&shy;<my-tag>ur</my-tag> caf&eacute;&nbsp;&#233;", "Harbour café é"),
        ("a<br>b<div>c</div>d<ul><li>e<li>f</ul><table><tr><td>g<td>h</table>", "a b c d e f g h"),
        ('<?xml version="1.0" encoding="UTF-8"?><html><head><script src="a"/></head><body>é</body></html>b', "éb"),
        ("<font>a " * 3000 + "end", "a " * 3000 + "end"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=ISO-8859-1">“é”'.encode("cp1252"), "“é”"),
        ('<meta charset="koi8-r">мир'.encode("koi8-r"), "мир"),
        ("<p>é".encode("utf-16"), "é"),
        ('<meta charset="utf-16">é', "é"),
        ("M<sup>r</sup> Lee<sup><a>1</a></sup>", "Mr Lee 1"),
        ('<embed src="tune.mid" hidden="true"><p>a</br>b<div hidden="until-found">c</div>', "a b c"),
        ('a <video><source src="a">No video</video><i style="visibility: hidden">h</i> b', "a b"),
    ],
    ids=range(13),
)
def test_html(page, text):
    assert text_of(".html", page) == text


def test_a_page_that_declares_no_encoding_follows_the_setting():
    assert "is not utf-8 text" in refusal(write("1990.htm", b"<p>caf\xe9"))
    assert text_of(".htm", b"<p>caf\xe9", encoding="cp1252") == "café"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ('<hi>h</hi>ar-\n <lb break="no"/>\n bo<supplied>u</supplied>r<lb/>dues', "harbour dues"),
        ('har<fw>12</fw>\n<pb break="no"/><fw>Title</fw> bo<g ref="char:EOLhyphen"/>ur', "harbour"),
        ("h<choice>\n <sic>u</sic>\n <corr>a</corr>\n</choice>t <sic>teh</sic>", "hat teh"),
        (
            "<choice><abbr>Dr</abbr><expan>Doctor</expan></choice> <choice><orig>vp</orig><reg>up</reg></choice>",
            "Doctor up",
        ),
        ("c<subst>\n <del>o</del>\n <add>a</add>\n</subst>t <app><rdg>x</rdg><lem>sat</lem></app>", "cat sat"),
        (
            'a<note resp="#ed">editor</note> b<note place="foot">author</note> c<gap><desc>torn</desc></gap>',
            "a b c author",
        ),
        ('<w>It</w><w>is</w><w join="right">can</w><w>not</w><pc>.</pc>', "It is cannot."),
        ('har-<lb/>\n<fw type="catch">bour</fw><lb/>\n<pb/><fw>Title</fw><lb/>\nbour', "harbour"),
        ("<w>har<lb/>bour</w><w>dues</w>", "harbour dues"),
        ("<cit><quote>rain</quote><bibl>Lee</bibl></cit><formula>x^2</formula>", "rain Lee"),
        ('<p xml:id="a">same</p><p xml:id="a">id</p>', "same id"),
        ("<persName><forename>Ann</forename><surname>Lee</surname></persName>'s", "Ann Lee's"),
        ("<l>one</l><l>two</l><p>caf&eacute; &amp; <!-- c -->&own;</p>", "one two café & tea"),
    ],
)
def test_tei_text(body, text):
    content = '<!DOCTYPE TEI SYSTEM "tei.dtd" [<!ENTITY own "tea">]>' + tei(body, "<title>Header</title>")
    assert text_of(".xml", content) == text


@pytest.mark.parametrize(
    ("header", "date"),
    [
        ("", 19900000),
        (source('<bibl><author><date when="1650"/></author><date when="1701-05-03"/></bibl>'), 17010503),
        (source("<biblFull><publicationStmt><date>Printed in 1701.</date></publicationStmt></biblFull>"), 17010000),
        (source('<bibl><date when="1888"/></bibl><bibl><date notBefore="1701" notAfter="1703"/></bibl>'), 17010000),
        (source('<bibl type="digitalSource"><date when="2009"/></bibl>'), 19900000),
        (source('<series><date when="1650"/></series><date when="1701"/><date when="1701-05-03"/>'), 17010503),
        (source('<date when="1888"/>') + '<creation><date when="1701-05"/></creation>', 17010500),
        (source('<date when="1888"/>') + '<correspAction type="sent"><date when="1701"/></correspAction>', 17010000),
    ],
)
def test_tei_is_dated_by_its_source_or_else_its_name(header, date):
    edition = '<publicationStmt><date when="2020"/></publicationStmt><revisionDesc><date when="2021"/></revisionDesc>'
    assert dated(write("1990.tei", tei("a", edition + header))) == [(date, "a")]


@pytest.mark.parametrize(("body", "date"), [("<u>a</u>", 20190304), ("<p>a</p>", 20150000)])
def test_only_speech_is_dated_by_its_setting(body, date):
    header = source('<date from="2015" to="2022"/>') + '<settingDesc><date when="2019-03-04"/></settingDesc>'
    assert dated(write("a.xml", tei(body, header))) == [(date, "a")]


def test_tei_p4_with_its_sets_of_entities():
    doctype = '<!DOCTYPE TEI.2 SYSTEM "tei2.dtd" [<!ENTITY % ISOlat1 SYSTEM "iso-lat1.ent"> %ISOlat1;]>'
    header = f"<teiHeader>{source('<date>1701</date>')}</teiHeader>"
    assert dated(write("a.xml", f"{doctype}<TEI.2>{header}<text>caf&eacute;</text></TEI.2>")) == [(17010000, "café")]


def test_each_text_of_a_tei_corpus_is_a_document():
    texts = tei("one", source("<date>1701</date>")) + tei("two")
    content = f"<teiCorpus><teiHeader>{source('<date>1750</date>')}</teiHeader>{texts}</teiCorpus>"
    assert dated(write("all.xml", content)) == [(17010000, "one"), (17500000, "two")]


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (
            vtt(
                (900, " \nwe<00:00:01.100><c> go</c>"),
                (10, "we go\n "),
                (900, "we go\nwe<00:00:01.100><c> go</c>"),
                (10, "we go\n "),
                (900, "we go\nhome"),
                (10, "home\n "),
                (900, " \nhome"),
            ),
            "we go we go home home",
        ),
        (vtt((900, "a b"), (900, "a b\nc d"), (900, "a b\nc d\ne"), (900, "c d\ne\nf")), "a b c d e f"),
        (
            vtt((900, "No."), (900, "No."), (900, "No."), (900, "Go\non"), (900, "on and on")),
            "No. No. No. Go on on and on",
        ),
        (vtt((900, "<v Ann Lee>R&amp;D</v> [Music]\n\nNOTE a remark\n\nname\n00:02.000 --> 00:03.000\nb")), "R&D b"),
        (
            "\ufeff1\r\n00:00:01,000 --> 00:00:02,000 X1:4\r\n{\\an8}<i>In</i>\r\n1990\r\n \r\n"
            '2\r\n00:00:02,000 --> 00:00:03,000\r\n\r\n<font color="red">it</font> fell\r\n',
            "In 1990 it fell",
        ),
        (
            vtt((900, " \nwe go"), (10, "we go\n "), (900, "we go\n[Music]"), (10, " \n "), (900, " \nhome")),
            "we go home",
        ),
        (
            vtt((900, " \nwe go"), (10, "we go\n "), (900, "we go\nhome"), (10, "home\n "), (900, "home\n ")),
            "we go home",
        ),
        (
            vtt((900, "\na"), (900, ""), (900, "\nb")) + "00:02.000 --> 00:03.000\n\nid\n00:03.000 --> 00:04.000\nc",
            "a b c",
        ),
        (vtt((900, "<v Ann>a</v><v Bob>b\\Nc<br>d [door\nslams] e")), "a b c d e"),
    ],
    ids=[
        "YouTube",
        "roll-up",
        "said again",
        "voices and notes",
        "SubRip",
        "music",
        "pause",
        "empty lines",
        "line ends",
    ],
)
def test_captions(content, text):
    assert text_of(".vtt" if content.startswith("WEBVTT") else ".srt", content) == text


@pytest.mark.parametrize(("name", "advice"), [("1990.doc", ".docx"), ("1990.rtf", ".docx"), ("1990.xml", "only TEI")])
def test_other_formats_are_named_with_the_next_step(name, advice):
    write(f"in/{name}", "<rss/>")
    assert advice in refusal(f"in/{name}")
    assert advice in refusal("in")
    write("in/1991.txt", "a")
    assert name in notes("in")
    assert advice in notes("in")


def test_an_export_of_many_articles_is_refused():
    article = f"<p>{run('Rain fell.')}</p><p>{run('End of Document')}</p>"
    assert "many articles" in refusal(write("2018-03-20.docx", word(article * 2)))


TABLE = "date,text\n" + "1990,Rain fell.\n" * 9
CATALOGUE = "file,party\n1990,a\n1991,b\n"


@pytest.mark.parametrize(
    ("wanted", "others"),
    [
        (["a.csv"], ["README.html", "paper_2019.pdf", "paper_2020.pdf", "a.pdf"]),
        (["1990.txt", "1991.pdf"], ["1990.pdf", "Codebook 2020.pdf", "readme_2020.html"]),
        (["ocr/1990.pdf.txt", "ocr/1991.txt"], ["scans/1990.pdf", "scans/1991.pdf"]),
        (["docx/1990.docx", "docx/1991.docx"], ["pdf/1990.pdf", "pdf/1991.pdf", "meta.csv"]),
        (["1990/a.txt", "1991/a.pdf", "left/1992.docx", "right/1992.pdf"], []),
        (["1990.html"], ["1990_files/frame.html", "1990_files/data.json"]),
        (["1990.en.vtt"], ["1990.en-orig.vtt", "1990.en.srt", "1990.info.json"]),
    ],
)
def test_what_accompanies_or_repeats_a_corpus_is_left_out_with_a_note(wanted, others):
    contents = {suffix[suffix.rindex(".") :].lower(): content for suffix, content in RAIN.items()}
    contents |= {".txt": "Rain fell.", ".csv": TABLE, ".json": '{"title": "a"}'}
    for name in wanted + others:
        write(f"in/{name}", CATALOGUE if name == "meta.csv" else contents[Path(name).suffix])
    assert sorted({row["source"] for row in read("in")[0]}) == wanted
    said = notes("in")
    assert [name for name in others if name not in said] == []
