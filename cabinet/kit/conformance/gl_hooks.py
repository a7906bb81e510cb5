"""Steps in between zengl and OpenGL, so that the renderer is measured just as it is."""
# ruff: noqa: N802 (methods are named after the GL functions that they stand in for)

import ctypes
import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import c_char_p, c_float, c_int, c_ssize_t, c_uint, c_void_p
from typing import Any
from unittest.mock import patch

import zengl

FRAGMENT_SHADER, _VERTEX_SHADER = 0x8B30, 0x8B31
_SHADER_TYPE = 0x8B4F
_ARGUMENTS = {"i": c_int, "u": c_uint, "n": c_ssize_t, "p": c_void_p, "f": c_float}
_SIGNATURES = {
    "glActiveTexture": "u",
    "glAttachShader": "uu",
    "glBindBuffer": "uu",
    "glBindBufferRange": "uuunn",
    "glBindTexture": "uu",
    "glBindVertexArray": "u",
    "glBufferData": "unpu",
    "glBufferSubData": "unnp",
    "glDrawArraysInstanced": "uiii",
    "glDrawElementsInstanced": "uiupi",
    "glFinish": "",
    "glGenBuffers": "ip",
    "glGetActiveUniform": "uuipppp",
    "glGetBufferParameteriv": "uup",
    "glGetProgramiv": "uup",
    "glGetShaderiv": "uup",
    "glGetString": "u",
    "glGetTexLevelParameteriv": "uiup",
    "glGetUniformLocation": "up",
    "glGetUniformiv": "uip",
    "glGetVertexAttribiv": "uup",
    "glLinkProgram": "u",
    "glMapBufferRange": "unnu",
    "glSamplerParameterf": "uuf",
    "glShaderSource": "uipp",
    "glTexSubImage2D": "uiiiiiuup",
    "glUnmapBuffer": "u",
    "glUseProgram": "u",
    "glViewport": "iiii",
}
_RESULTS = {"glGetString": c_void_p, "glGetUniformLocation": c_int, "glMapBufferRange": c_void_p}


class GlHooks:
    """A method named after a GL function is called in its place, and `real` gives the function itself."""

    def __init__(self) -> None:
        self.program = ""
        """The one in use, named by hashes of its vertex and fragment shaders, alike in every process."""
        self.program_id = 0
        self._sources: dict[int, str] = {}
        self._attached: dict[int, dict[int, str]] = {}
        self._names: dict[int, str] = {}
        self._functions: dict[str, Any] = {}
        self._callbacks: list[Any] = []

    @contextmanager
    def installed(self) -> Iterator[None]:
        """For windows that are opened meanwhile."""
        init = zengl.init

        def hooked_init() -> None:
            self._loader: Any = zengl.loader()
            init(self)  # type: ignore[arg-type]

        with patch("zengl.init", hooked_init):
            yield

    def load_opengl_function(self, name: str) -> int | None:
        if not hasattr(self, name):
            address: int = self._loader.load_opengl_function(name)
            return address
        self._callbacks.append(_prototype(name)(getattr(self, name)))
        return ctypes.cast(self._callbacks[-1], c_void_p).value

    def real(self, name: str) -> Callable[..., Any]:
        if name not in self._functions:
            self._functions[name] = _prototype(name)(self._loader.load_opengl_function(name))
        function: Callable[..., Any] = self._functions[name]
        return function

    def ask(self, name: str, *arguments: int) -> int:
        """Call a function that writes one integer through its last argument."""
        answer = c_int()
        self.real(name)(*arguments, ctypes.byref(answer))
        return answer.value

    def rewrite(self, source: str, stage: int) -> str:
        return source

    def glShaderSource(self, shader: int, count: int, strings: int, lengths: int) -> None:
        source = self._sources[shader] = (c_char_p.from_address(strings).value or b"").decode()
        rewritten = c_char_p(self.rewrite(source, self.ask("glGetShaderiv", shader, _SHADER_TYPE)).encode())
        self.real("glShaderSource")(shader, 1, ctypes.byref(rewritten), None)

    def glAttachShader(self, program: int, shader: int) -> None:
        stage = self.ask("glGetShaderiv", shader, _SHADER_TYPE)
        self._attached.setdefault(program, {})[stage] = hashlib.sha256(
            self._sources[shader].encode()
        ).hexdigest()
        self.real("glAttachShader")(program, shader)

    def glLinkProgram(self, program: int) -> None:
        hashes = self._attached.pop(program)
        self._names[program] = f"{hashes[_VERTEX_SHADER][:6]}/{hashes[FRAGMENT_SHADER][:6]}"
        self.real("glLinkProgram")(program)

    def glUseProgram(self, program: int) -> None:
        self.program_id, self.program = program, self._names.get(program, "")
        self.real("glUseProgram")(program)


def _prototype(name: str) -> Any:
    return ctypes.CFUNCTYPE(_RESULTS.get(name), *(_ARGUMENTS[letter] for letter in _SIGNATURES[name]))
