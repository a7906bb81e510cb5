# shellcheck shell=sh
# Grows the data partition to the end of the card. Each step is safe to repeat, and to lose power in.
set -eu
partition=$(findmnt --noheadings --output=SOURCE /var/lib/facecade)
card=/dev/$(lsblk --noheadings --output=PKNAME "$partition")
# Status 1 means that there is no more room.
growpart "$card" "$(cat "/sys/class/block/${partition##*/}/partition")" || [ $? = 1 ]
resize2fs "$partition"
