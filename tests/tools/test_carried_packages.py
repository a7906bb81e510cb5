"""A packed stick carries the Debian packages that an older cabinet lacks."""

from pathlib import Path

import pytest

from tools.host import packages

TEXT = {"libfribidi0", "fonts-noto-core", "fonts-noto-cjk"}


@pytest.fixture
def present(exhibit, monkeypatch):
    """The installed packages, with an apt that downloads and installs files."""
    names = {*packages.needed_to_play(exhibit), "dbus", "polkitd"}
    execute = exhibit.execute

    def with_apt(command, stdout, stderr):
        exhibit.answers["dpkg-query"] = "\n".join(f"installed {name}" for name in names)
        status, output = execute(command, stdout, stderr)
        if not status and "download" in command:
            for name in command[command.index("download") + 1 :]:
                Path(command[2], f"{name}_1%3a2_all.deb").touch()
        elif not status and "apt-get" in command:
            names.update(word.name.partition("_")[0] for word in command if isinstance(word, Path))
        return status, output

    monkeypatch.setattr(exhibit, "execute", with_apt)
    return names


def test_a_cabinet_without_the_fonts_upgrades_with_no_network(exhibit, present, source, tmp_path):
    exhibit.installer(source, "pack", str(tmp_path))
    present -= TEXT

    exhibit.installer(tmp_path / "facecade")

    assert present >= TEXT
    assert exhibit.ran("apt-get") == exhibit.ran("apt-get", "SourceList=/dev/null")
    exhibit.installer(tmp_path / "facecade")
    assert not exhibit.ran("apt-get")


def test_packages_that_do_not_fit_are_downloaded_instead(exhibit, present, source, tmp_path):
    exhibit.installer(source, "pack", str(tmp_path))
    present -= TEXT
    exhibit.failing.append(".deb")

    exhibit.installer(tmp_path / "facecade")

    assert exhibit.ran("apt-get", "--no-install-recommends libfribidi0 fonts-noto-core fonts-noto-cjk")


def test_packing_offline_says_what_the_stick_lacks(exhibit, source, tmp_path, capsys):
    exhibit.failing.append("apt-get")

    exhibit.installer(source, "pack", str(tmp_path))

    assert "could not download libfribidi0" in capsys.readouterr().err
    assert (tmp_path / "facecade/tools/install").exists()
