"""What a downloaded file is called."""

import pytest
from aiohttp.multipart import content_disposition_filename, parse_content_disposition

from buzzboard.web.routing import download


@pytest.mark.parametrize(
    ("name", "own", "in_ascii"),
    [
        ("Bears team.json", "Bears-team.json", "Bears-team.json"),
        ("Zürich 4.0 g rules.toml", "Zürich-4.0-g-rules.toml", "Z-rich-4.0-g-rules.toml"),
        ("भालू team.json", "भालू-team.json", "team.json"),
        ('../a\\b"; c%20\u202e team.json', "a-b-c-20-team.json", "a-b-c-20-team.json"),
        ("熊" * 80 + " team.json", "熊" * 66 + ".json", "team.json"),
    ],
)
def test_a_file_keeps_the_letters_of_its_name_and_nothing_that_a_disk_would_refuse(name, own, in_ascii):
    kind, parameters = parse_content_disposition(download(name, "text/plain", b"").headers["Content-Disposition"])
    assert (kind, content_disposition_filename(parameters), parameters["filename"]) == ("attachment", own, in_ascii)
