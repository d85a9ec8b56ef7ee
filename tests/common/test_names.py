import sys
import unicodedata

import pytest

from buzzboard.common import Malformed, Model, Name, validate


class Named(Model):
    name: Name


def test_a_name_that_was_accepted_is_accepted_again_however_it_grew():
    growing = [letter for code in range(sys.maxunicode) if len(unicodedata.normalize("NFC", letter := chr(code))) > 1]
    assert "\u095b" in growing
    for name in (text for letter in growing for text in ("x" * 79 + letter, letter * 80)):
        kept = validate(Named, {"name": name}).name
        assert validate(Named, {"name": kept}).name == kept


@pytest.mark.parametrize("name", ["x" * 81, "x" + "\u0334" * 300])
def test_a_long_name_is_refused(name):
    with pytest.raises(Malformed, match="at most"):
        validate(Named, {"name": name})
