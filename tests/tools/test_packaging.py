"""`cabinet run`, installed by pip far from the checkout."""

import shutil
import subprocess
import sys
import sysconfig
import time
import venv
from contextlib import suppress
from pathlib import Path

import pytest

from cabinet.admin import control_client
from cabinet.core.errors import CabinetError
from cabinet.core.paths import find_home
from tools.host.machine import CHECKOUT

OFFLINE = ("--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir", "--quiet")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def files(folder):
    return {it.relative_to(folder) for it in folder.rglob("*") if it.is_file() and it.suffix != ".pyc"}


def once_it_draws(game):
    while game.poll() is None:
        with suppress(CabinetError):
            if (status := control_client.status(find_home()))["frames"] > 2:
                return status
        time.sleep(0.2)
    pytest.fail(f"cabinet run ended with status {game.returncode}")


def as_wheel(copy):
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", copy.parent, copy)
    return next(copy.parent.glob("*.whl"))


def as_git_url(copy):
    git = ("git", "-C", copy, "-c", "user.name=Test", "-c", "user.email=test@example.org")
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=Test"]):
        run(*git, *command)
    return f"git+{copy.as_uri()}"


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_an_installed_copy_runs(package, tmp_path):
    copy, target = tmp_path / "copy", tmp_path / "venv"
    for name in ("assets", "cabinet"):
        shutil.copytree(CHECKOUT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in (".gitignore", "LICENSE", "README.md", "pyproject.toml"):
        shutil.copy(CHECKOUT / name, copy)
    wanted = files(copy / "cabinet") | {"assets" / it for it in files(copy / "assets")}
    venv.create(target, symlinks=True)
    libraries = Path(sysconfig.get_path("purelib", vars={"base": target}))
    # The dependencies are borrowed. A folder named in a .pth file brings no editable install with it.
    (libraries / "borrowed.pth").write_text("\n".join(it for it in sys.path if it.endswith("-packages")))

    run(target / "bin/python", "-m", "pip", "install", *OFFLINE, "--no-compile", "-I", package(copy))
    shutil.rmtree(copy)
    origin = run(target / "bin/python", "-c", "import cabinet; print(cabinet.__file__)", cwd=tmp_path)
    play = ("run", "--headless", "--camera", "none", "--size", "320x180")
    with subprocess.Popen([target / "bin/cabinet", *play], cwd=tmp_path) as game:
        try:
            status = once_it_draws(game)
        finally:
            game.terminate()

    assert Path(origin.strip()).is_relative_to(libraries)
    assert files(libraries / "cabinet") == wanted
    assert (status["scene"], status["display"], game.returncode) == ("attract", "ok", 0)
    assert "game" not in status["faults"]
