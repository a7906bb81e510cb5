"""Cuts this process off from the network for good, with a seccomp filter.

A network namespace would need privileges that a service, a container or a stock Ubuntu may not grant.
"""

import ctypes
import errno
import os
import platform
import socket
import struct
from typing import NamedTuple

from cabinet.core.errors import CabinetError


class _Machine(NamedTuple):
    audit_arch: int
    socket_call: int
    seccomp_call: int


# From linux/audit.h, asm/unistd.h, linux/filter.h, linux/seccomp.h and linux/prctl.h.
_MACHINES = {"x86_64": _Machine(0xC000003E, 41, 317), "aarch64": _Machine(0xC00000B7, 198, 277)}
_LOAD, _IF_EQUAL, _RETURN = 0x20, 0x15, 0x06
_CALL, _ARCH, _FIRST_ARGUMENT = 0, 4, 16
_ALLOW, _REFUSE = 0x7FFF0000, 0x00050000 | errno.EACCES
_SET_NO_NEW_PRIVS, _SET_MODE_FILTER, _ON_ALL_THREADS = 38, 1, 1


def leave_the_network() -> None:
    """After this, no thread or child can make a socket other than a local one, such as libcamera needs."""
    machine = _MACHINES.get(platform.machine())
    if machine is None:
        raise CabinetError(f"mediapipe cannot be kept off the network on {platform.machine()}")
    # Each step is an operation, the steps to skip if true and if false, and a value.
    steps = [
        (_LOAD, 0, 0, _ARCH),
        (_IF_EQUAL, 0, 5, machine.audit_arch),
        (_LOAD, 0, 0, _CALL),
        (_IF_EQUAL, 0, 4, machine.socket_call),
        (_LOAD, 0, 0, _FIRST_ARGUMENT),
        (_IF_EQUAL, 2, 0, socket.AF_UNIX),
        (_IF_EQUAL, 1, 0, socket.AF_NETLINK),
        (_RETURN, 0, 0, _REFUSE),
        (_RETURN, 0, 0, _ALLOW),
    ]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    libc = ctypes.CDLL(None, use_errno=True)
    if libc.prctl(_SET_NO_NEW_PRIVS, *map(ctypes.c_ulong, (1, 0, 0, 0))) or libc.syscall(
        *map(ctypes.c_long, (machine.seccomp_call, _SET_MODE_FILTER, _ON_ALL_THREADS)), program
    ):
        raise CabinetError(f"mediapipe cannot be kept off the network: {os.strerror(ctypes.get_errno())}")
