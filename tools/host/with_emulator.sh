# shellcheck shell=sh
# Runs a command that may start arm64 programs. Since Linux 6.7 a user namespace has a table of emulators of
# its own, so the host's is left alone. The caller's PID namespace ends the helper process.
set -eu
unshare --user sleep infinity &
while [ "$(readlink "/proc/$!/ns/user")" = "$(readlink /proc/self/ns/user)" ]; do sleep 0.1; done
# Every user is itself in there, since packages give files to users other than root.
for map in uid_map gid_map; do echo "0 0 4294967295" >"/proc/$!/$map"; done
# shellcheck disable=SC2016
nsenter --user --target=$! unshare --mount sh -ec '
    if ! mount -t binfmt_misc none /proc/sys/fs/binfmt_misc; then
        echo "This computer cannot run arm64 programs. Try: sudo systemctl restart systemd-binfmt" >&2
        exit 1
    fi
    grep -v "^#" /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
    exec "$@"' sh "$@"
