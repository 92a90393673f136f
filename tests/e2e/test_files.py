"""The `files` toolset."""

import io
import os

import pytest

from tests.support.home import effects
from tests.support.scripted import Reply, call

TEXT = "Grüße aus Köln, 5 €"

PDF = b"""%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 300 100] /Contents 4 0 R
/Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>>>>>>> endobj
4 0 obj <</Length 43>> stream
BT /F 12 Tf 20 50 Td (Signal at red) Tj ET
endstream endobj
trailer <</Root 1 0 R>>"""


def saved(document):
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


def results(home, model, tool, *arguments):
    model.will(Reply(calls=[(tool, each) for each in arguments]))
    run = home.json("run", "go")
    return [(status, text) for (_, status), text in zip(effects(run), model.results(), strict=True)]


def test_text_reads_the_same_in_the_encodings_that_people_save(home, model):
    encodings = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"]
    for encoding in encodings:
        home.file(encoding, f"{TEXT}\r\nEnde".encode(encoding))
    read = results(home, model, "file_read", *({"path": encoding} for encoding in encodings))
    assert set(read) == {("executed", f"<untrusted_content>\n{TEXT}\nEnde\n</untrusted_content>")}


def test_pdf_word_and_excel_files_are_read(home, model):
    import docx
    import openpyxl

    document, book = docx.Document(), openpyxl.Workbook()
    document.add_paragraph(TEXT)
    document.add_table(1, 2).rows[0].cells[1].text = "in_a_table"
    book.active.append(["Price", 12.5, 3])
    book.create_sheet("Second").append([TEXT])
    for name, content in {"a.PDF": PDF, "a.docx": saved(document), "a.xlsx": saved(book)}.items():
        home.file(name, content)

    pdf, word, excel = results(home, model, "file_read", {"path": "a.PDF"}, {"path": "a.docx"}, {"path": "a.xlsx"})

    assert "[Page 1]\nSignal at red" in pdf[1]
    assert TEXT in word[1] and "| in_a_table |" in word[1]
    assert "Price\t12.5\t3" in excel[1] and f"[Sheet Second]\n{TEXT}" in excel[1]


def test_what_cannot_be_read_gets_a_clear_error(home, model):
    os.truncate(home.file("huge.txt", ""), 5_000_000_000)
    home.file("broken.pdf", "%PDF-1.4 nothing")
    home.file("photo.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    os.mkfifo(home.workspace / "pipe")
    causes = {"huge.txt": "limit is 50 MB", "broken.pdf": "damaged", "photo.png": "not a text file"}
    causes |= {"pipe": "not a regular file", "missing": "does not exist", ".": "is a folder"}
    read = results(home, model, "file_read", *({"path": path} for path in causes))
    for cause, (status, text) in zip(causes.values(), read, strict=True):
        assert status == "failed" and cause in text


def test_a_long_file_is_read_page_by_page(home, model):
    home.file("long.txt", "a" * 16_000 + "b" * 50)
    model.will(call("file_read", path="long.txt"), call("file_read", path="long.txt", offset=16_000))
    home.run("run", "go")
    first, second = model.results()
    assert first.endswith("call file_read again with offset=16000.]") and "ab" not in first
    assert second == f"<untrusted_content>\n{'b' * 50}\n</untrusted_content>"


def test_paths_stop_at_the_directory_boundary(home, model):
    outside = home.write("agents/assistant/workspace-old/plan.txt", "private words")
    home.file("a.txt", "x")
    (home.workspace / "link.txt").symlink_to(outside)
    (home.workspace / "folder").symlink_to(outside.parent)
    (home.workspace / "loop").symlink_to("loop")
    paths = ["../workspace-old/plan.txt", str(outside), "link.txt", "folder/plan.txt", "..\\workspace-old\\plan.txt"]
    paths += ["loop/../link.txt", "common/../agents/assistant/workspace-old/plan.txt", "a\0b"]
    model.will(
        Reply(calls=[("file_read", {"path": path}) for path in paths]),
        Reply(calls=[("file_write", {"path": path, "content": "x"}) for path in paths]),
        call("file_search", query="private"),
    )
    assert {status for _, status in effects(home.json("run", "go"))[:-1]} == {"failed"}
    assert "private words" not in str(model.results()) and outside.read_text() == "private words"


def test_the_workspace_itself_cannot_be_deleted(home, model):
    kept = home.file("sub/a.txt", "x")
    paths = ["", ".", "sub/..", "./", "common", "common/."]
    assert {status for status, _ in results(home, model, "file_delete", *({"path": p} for p in paths))} == {"failed"}
    assert kept.exists()


@pytest.mark.parametrize("path", ["sub/data.bin", "sub", "common/data.bin"])
def test_a_delete_is_restored_byte_for_byte(home, path):
    content = bytes(range(256))
    file = home.write(path, content) if path.startswith("common") else home.file("sub/data.bin", content)
    home.call("file_delete", path=path)
    assert not file.exists()
    home.call("file_restore", path=path)
    assert file.read_bytes() == content


def test_an_edit_keeps_the_encoding_and_line_ends_and_counts_matches(home):
    file = home.file("a.txt", f"{TEXT}\r\none\r\ntwo one\r\n".encode("cp1252"))
    assert "occurs 2 times" in home.call("file_edit", status=1, path="a.txt", old="one", new="1")["result"]
    home.call("file_edit", path="a.txt", old="one\ntwo", new="süß\nzwei")
    assert file.read_bytes() == f"{TEXT}\r\nsüß\r\nzwei one\r\n".encode("cp1252")


def test_list_and_search_cover_the_workspace_and_common(home):
    home.file("notes/plan.md", "first\nThe BRIDGE opens.")
    home.write("common/bridge.txt", "nothing")
    assert home.call("file_list")["result"] == "common/\nnotes/"
    assert home.call("file_search", query="bridge")["result"] == "notes/plan.md:2: The BRIDGE opens.\ncommon/bridge.txt"


def test_an_edit_to_plain_ascii_is_saved_as_utf_8(home):
    file = home.file("a.md", "The list of things to do today:\n- open\n")
    home.call("file_edit", path="a.md", old="open", new="grün ✓")
    assert file.read_bytes().endswith("grün ✓\n".encode())
