"""Builds Mesa's `v3d` driver and no-op shim, which takes GL calls as a Pi 4 would, and paints nothing."""

import hashlib
import os
import sys
import urllib.request
from pathlib import Path

from tools.host import packages
from tools.host.errors import ToolError
from tools.host.machine import Machine, say

VERSION = "25.0.7"
"""As in Debian 13, on which Raspberry Pi OS is built."""
_SOURCE = f"http://deb.debian.org/debian/pool/main/m/mesa/mesa_{VERSION}.orig.tar.xz"
_SHA256 = "592272df3cf01e85e7db300c449df5061092574d099da275d19e97ef0510f8a6"
_PACKAGES = ("g++", "bison", "flex", "pkg-config", "ninja-build", "libdrm-dev", "libexpat1-dev", "zlib1g-dev")
_OPTIONS = (
    *("--libdir=lib", "--buildtype=plain", "-Db_ndebug=true", "-Dgallium-drivers=v3d", "-Dtools=drm-shim"),
    *("-Dplatforms=", "-Dvulkan-drivers=", "-Dvideo-codecs="),
    *(f"-D{part}=disabled" for part in ("llvm", "glx", "glvnd", "gbm", "zstd")),
)


def environment(folder: Path) -> dict[str, str]:
    """The variables that make a process draw with that driver. It is built in `folder` if it is not there."""
    libraries = folder / "mesa/lib"
    shim = libraries / "libv3d_noop_drm_shim.so"
    if not shim.exists():
        _build(folder)
    return {
        "LD_LIBRARY_PATH": str(libraries),
        "LD_PRELOAD": str(shim),
        "SDL_VIDEO_EGL_DRIVER": str(libraries / "libEGL.so.1"),
        "SDL_VIDEO_GL_DRIVER": str(libraries / "libGLESv2.so.2"),
        "MESA_LOADER_DRIVER_OVERRIDE": "v3d",
        "MESA_SHADER_CACHE_DISABLE": "true",
        "V3D_DEBUG": "shaderdb,perf,cl_nobin",
    }


def _build(folder: Path) -> None:
    say(f"Building Mesa {VERSION}'s v3d driver in {folder}. This takes a few minutes, once.")
    machine, tools, build = Machine(), folder / "build-tools", folder / "build"
    packages.install(machine, _PACKAGES)
    folder.mkdir(parents=True, exist_ok=True)
    archive, _ = urllib.request.urlretrieve(_SOURCE, folder / "mesa.tar.xz")
    if hashlib.sha256(Path(archive).read_bytes()).hexdigest() != _SHA256:
        raise ToolError(f"the download of {_SOURCE} has the wrong checksum")
    machine.run("tar", "--extract", "--file", archive, "--directory", folder)
    machine.run(sys.executable, "-m", "venv", tools)
    machine.run(tools / "bin/pip", "install", "meson", "mako", "pyyaml", "packaging", quiet=True)
    machine.remove(build)
    meson = ("env", f"PATH={tools / 'bin'}{os.pathsep}{os.environ['PATH']}", "meson")
    source = folder / f"mesa-{VERSION}"
    machine.run(*meson, "setup", build, source, f"--prefix={folder / 'mesa'}", *_OPTIONS, quiet=True)
    machine.run(*meson, "install", "-C", build, quiet=True)
