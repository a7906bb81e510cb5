"""Cuts this process off from the network for good, with a seccomp filter.

A network namespace would need privileges that a service, a container or a stock Ubuntu may not grant.
"""

import errno
import socket

from cabinet.core.errors import CabinetError


def leave_the_network() -> None:
    """After this, no thread or child can make a socket other than a local one, such as libcamera needs."""
    try:
        # Importing it loads libseccomp, which the default engine does not need.
        import pyseccomp as seccomp

        refuse, rules = seccomp.ERRNO(errno.EACCES), seccomp.SyscallFilter(seccomp.ALLOW)
        rules.set_attr(seccomp.Attr.CTL_TSYNC, 1)
        # A rule can compare an argument only once, so "neither of these two" takes several.
        rules.add_rule(refuse, "socket", seccomp.Arg(0, seccomp.GT, socket.AF_NETLINK))
        for family in set(range(socket.AF_NETLINK)) - {socket.AF_UNIX}:
            rules.add_rule(refuse, "socket", seccomp.Arg(0, seccomp.EQ, family))
        rules.load()
    except (OSError, RuntimeError) as error:
        raise CabinetError(f"mediapipe cannot be kept off the network: {error}") from error
