"""An operator is told when the Noto package that the language needs is not installed."""

import pytest

from cabinet.admin.doctor.checks import run_checks
from cabinet.admin.operator_files import missing_fonts
from cabinet.core.paths import find_home
from cabinet.graphics import fonts
from cabinet.runtime.operator_assets import OperatorAssets
from cabinet.settings.values import build
from tests.operating import cabinet

CORE, CJK = "fonts-noto-core", "fonts-noto-cjk"


@pytest.fixture
def uninstall(monkeypatch):
    """Debian keeps the one package under `truetype`, and the other under `opentype`."""
    installed = fonts._installed

    def remove(*folders):
        monkeypatch.setattr(fonts, "_installed", lambda it: [] if it.startswith(folders) else installed(it))

    yield remove
    fonts.choose(fonts.FontChoice())
    fonts.empty_caches()


@pytest.mark.parametrize(
    ("look", "named"),
    [
        *(({"language": code}, []) for code in ("en", "de", "fr", "es", "nl")),
        ({"title": "Fun 🎉"}, []),
        ({"language": "uk"}, [CORE]),
        ({"second_language": "ja"}, [CJK]),
        ({"language": "ar", "title": "科学館"}, [CORE, CJK]),
        ({"language": "ja", "font": "/usr/share/fonts/opentype/noto/NotoSansCJK-Bold.ttc"}, []),
    ],
)
def test_only_the_packages_that_are_needed_are_named(uninstall, look, named):
    uninstall("truetype", "opentype")

    said = "".join(missing_fonts(find_home(), build({f"look.{key}": it for key, it in look.items()})))

    assert [package for package in (CORE, CJK) if package in said] == named


def test_every_command_and_the_running_cabinet_name_the_package(uninstall, capsys):
    uninstall("opentype")

    assert CJK in cabinet(capsys, "config", "set", "look.language", "ja").err
    checked = cabinet(capsys, "config", "check")
    assert (checked.code, CJK in checked.err) == (1, True)
    assert CJK in run_checks(find_home(), probing=False)["fonts"].text

    assets = OperatorAssets(find_home(), build({"look.language": "ja"}))
    assert CJK in assets.noto_fault
    assets.apply(build({"look.language": "uk"}))
    assert assets.noto_fault is None
