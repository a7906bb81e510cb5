import re
from pathlib import Path

from cabinet.settings.keys import keys, tables
from cabinet.settings.page import page


def test_the_reference_page_is_current():
    written = (Path(__file__).parents[2] / "docs/operators/settings.md").read_text(encoding="utf-8")
    assert written == page(), "run tools/build-settings-page"


def test_every_setting_is_described_and_every_number_has_a_range():
    assert [table.name for table in tables().values() if not table.about] == []
    assert [key.name for key in keys().values() if not key.field.description or not key.allowed] == []
    unlimited = [key for key in keys().values() if "number" in key.allowed]
    # A pin's range has a gap, so its unit states it.
    assert [key.name for key in unlimited if not re.search(r"\d to \d", key.unit)] == []
