# shellcheck shell=sh
# The mounts of chroot.py, which gives the root folder as $0 and a mount namespace to make them in.
root=$0

# share PATH NAME shows a file or folder of the host's at NAME inside.
share() {
    if [ -d "$1" ]; then mkdir -p "$root$2"; elif [ ! -e "$root$2" ]; then install -D /dev/null "$root$2"; fi
    mount --rbind "$1" "$root$2"
}

enter() {
    # Programs ask which file system the root is on.
    mount --rbind "$root" "$root"
    mount -t proc proc "$root/proc"
    mount -t sysfs -o ro sysfs "$root/sys"
    for folder in dev run; do mount -t tmpfs -o mode=755 tmpfs "$root/$folder"; done
    mount -t tmpfs tmpfs "$root/tmp"
    # The system gets these and none of the host's other devices.
    for device in null zero full random urandom; do share "/dev/$device" "/dev/$device"; done
    mkdir -m 1777 "$root/dev/shm" "$root/run/lock"
    mkdir "$root/dev/pts"
    mount -t devpts -o newinstance,ptmxmode=666 devpts "$root/dev/pts"
    ln -s pts/ptmx "$root/dev/ptmx"
    ln -s /proc/self/fd "$root/dev/fd"
    for stream in 0:stdin 1:stdout 2:stderr; do ln -s "fd/${stream%:*}" "$root/dev/${stream#*:}"; done
    # pip has to trust whatever proxy the host trusts, and none of that may stay in the system.
    share /etc/ssl/certs/ca-certificates.crt /run/host-certificates.crt
    # Where it is a link, it leads into /run.
    if link=$(readlink "$root/etc/resolv.conf"); then
        share /etc/resolv.conf "/run/${link#*run/}"
    else
        share /etc/resolv.conf /etc/resolv.conf
    fi
}

# LiteRT picks its kernels by these files, and crashes on a PC's.
imitate_pi_4() {
    mount -t tmpfs -o mode=755 tmpfs "$root/sys"
    processors=$root/sys/devices/system/cpu
    mkdir -p "$processors"
    echo 255 >"$processors/kernel_max"
    for list in online possible present; do echo 0-3 >"$processors/$list"; done
    for core in 0 1 2 3; do
        printf 'processor\t: %s\nFeatures\t: fp asimd evtstrm crc32 cpuid\nCPU implementer\t: 0x41\n' $core
        printf 'CPU architecture: 8\nCPU variant\t: 0x0\nCPU part\t: 0xd08\nCPU revision\t: 3\n\n'
    done >"$root/run/cpuinfo"
    mount --bind "$root/run/cpuinfo" "$root/proc/cpuinfo"
}
