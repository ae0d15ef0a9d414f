import pytest

from bot.content.text import decode, encoding_note

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text", ["Zoë’s €", "A=€", "Épée\n", "Épée\n ", "# café\nA=1\n", "Dragon\xa0\n", '[duel]\nopening=["ÀÉÎ"]\n']
)
def test_a_short_file_reads_in_every_encoding_and_only_a_guess_is_noted(text, encoding):
    assert decode(text.encode(encoding)) == text
    assert ("UTF-8" in encoding_note(text.encode(encoding))) == (encoding == "cp1252")


def test_every_line_end_becomes_one_newline():
    assert decode(b"one\r\ntwo\r\r\nthree\r\rfour\n") == "one\ntwo\nthree\n\nfour\n"
