"""What `tools/run` and `tools/test` do before they start anything."""

import os

import pytest

from tests.tools.computer import Computer
from tools.host import checkout, packages
from tools.host.errors import ToolError


class Laptop(Computer):
    def __init__(self, root):
        super().__init__(root)
        self.path("/etc/rpi-issue").unlink()
        self.answers["uname -m"] = "x86_64"

    def execute(self, command, stdout, stderr):
        if command[1:3] == ("-m", "venv"):
            venv = command[-1]
            self.write(venv / "bin/python", "", executable=True)
            self.write(venv / "bin/pip", f"#!{venv}/bin/python\n")
        return super().execute(command, stdout, stderr)

    def installs(self, source, *, for_tests=False):
        self.commands.clear()
        checkout.prepare(self, source, for_tests=for_tests)
        return self.ran("--editable")


@pytest.fixture
def laptop(tmp_path):
    return Laptop(tmp_path / "laptop")


def test_only_the_first_start_needs_the_network(laptop, source):
    assert laptop.installs(source)
    assert laptop.ran("apt-get", "libegl1", "libportaudio2")
    assert not laptop.ran("picamera2")

    assert not laptop.installs(source)
    assert not laptop.ran("apt-get")


def test_the_test_tools_come_when_first_needed(laptop, source):
    laptop.installs(source)

    assert "[test]" in laptop.installs(source, for_tests=True)[0]
    assert not laptop.installs(source, for_tests=True)
    assert not laptop.installs(source)


def test_a_new_dependency_is_installed(laptop, source):
    laptop.installs(source)
    project = source / "pyproject.toml"
    project.write_text(project.read_text().replace("dependencies = [", 'dependencies = ["six",', 1))

    assert laptop.installs(source)


def test_a_moved_checkout_gets_a_new_environment(laptop, source, tmp_path):
    laptop.installs(source)

    assert laptop.installs(source.rename(tmp_path / "moved"))


def test_a_set_up_that_failed_says_why_and_is_tried_again(laptop, source):
    laptop.failing = ["--editable"]
    with pytest.raises(ToolError, match="needs the internet"):
        laptop.installs(source)

    laptop.failing = []
    assert laptop.installs(source)


def test_a_renamed_package_is_not_missing(laptop):
    laptop.answers["dpkg-query"] = "installed libglib2.0-0t64 libglib2.0-0 (= 2.84)\nconfig-files libegl1 "

    assert packages.missing(laptop, ["libglib2.0-0", "libegl1", "libgl1"]) == ["libegl1", "libgl1"]


@pytest.mark.parametrize(("user", "start"), [(0, "env"), (1000, "sudo")])
def test_sudo_is_used_only_if_needed(laptop, monkeypatch, user, start):
    monkeypatch.setattr(os, "geteuid", lambda: user)

    packages.install(laptop, ["libegl1"])

    assert laptop.ran("apt-get", "libegl1")[0].startswith(start)
