# shellcheck shell=sh
# Puts the clock forward to when the file $1 was last written. A read-only root forgets the time that the
# system saves, so an offline Pi would begin every day at the same moment, and its newest backup seem old.
set -eu
saved=$(stat --format=%Y "$1")
[ "$(date +%s)" -ge "$saved" ] || date --set="@$saved"
