"""A root file system that nothing can change, with settings and scores on a volume of their own."""

from tools.host import packages
from tools.host.errors import ToolError
from tools.host.machine import Machine, say
from tools.installer import edits, layout, service

LABEL = "CABINET"
_PACKAGES = ("overlayroot", "busybox")
SWITCH = "/etc/overlayroot.local.conf"
# Without recurse=0 the overlay would swallow the data volume too.
_OVERLAY = 'overlayroot="tmpfs:recurse=0"\n'
_MOUNT_OPTIONS = "noatime,nodev,nosuid,nofail,x-systemd.device-timeout=30"
_STAGING = "/run/facecade-volume"


def refuse_under_overlay(machine: Machine) -> None:
    if _root_is_overlay(machine):
        raise ToolError(
            "the root file system is read-only, so this change would vanish at the next boot. Run "
            "`sudo cabinet-install read-only off` (or turn raspi-config's overlay off) and reboot first."
        )


def turn_on(machine: Machine) -> None:
    volume = _find_volume(machine)
    install_overlay(machine)
    if machine.ask("findmnt", "--noheadings", "--output=SOURCE", machine.path(layout.DATA)) != volume:
        _move_data(machine, volume)
    set_switch(machine)
    say("The root file system is read-only from the next boot: sudo reboot")


def install_overlay(machine: Machine) -> None:
    # With the Pi's kernel 6.18, overlayroot's own hook has left the module out, and the root stayed writable.
    edits.edit(machine, "/etc/initramfs-tools/modules", lambda names: edits.with_block(names, ["overlay"]))
    packages.install(machine, _PACKAGES)


def set_switch(machine: Machine) -> None:
    machine.write(machine.path(SWITCH), _OVERLAY)


def mount_at_boot(machine: Machine, volume: str) -> None:
    line = f"{volume} {layout.DATA} ext4 {_MOUNT_OPTIONS} 0 2"
    edits.edit(machine, "/etc/fstab", lambda fstab: edits.with_block(fstab, [line]))


def is_in_force(machine: Machine) -> bool:
    """The root is under our own overlay, and not under raspi-config's."""
    return _root_is_overlay(machine) and machine.read(machine.path(SWITCH)) == _OVERLAY


def turn_off(machine: Machine) -> None:
    """Settings and scores stay on their volume."""
    if machine.read(machine.path(SWITCH)) != _OVERLAY:
        if _root_is_overlay(machine):
            raise ToolError("Facecade did not make this root read-only. Turn raspi-config's overlay off.")
        return
    if _root_is_overlay(machine):
        machine.run("overlayroot-chroot", "rm", "-f", SWITCH, quiet=True)
    else:
        machine.remove(machine.path(SWITCH))
    say("The root file system is writable from the next boot: sudo reboot")


def _root_is_overlay(machine: Machine) -> bool:
    return machine.ask("findmnt", "--noheadings", "--output=FSTYPE", "/") == "overlay"


def _find_volume(machine: Machine) -> str:
    volumes = (machine.ask("blkid", "--output=device", f"--match-token=LABEL={LABEL}") or "").split()
    if len(volumes) > 1:
        raise ToolError(f"{' and '.join(volumes)} are all labelled {LABEL}. Unplug or relabel all but one.")
    if not volumes:
        raise ToolError(
            f"a read-only root needs an ext4 volume labelled {LABEL} for settings and scores, and there is "
            f"none. Plug in a USB stick and erase it with `sudo mkfs.ext4 -L {LABEL} /dev/ITS_PARTITION`."
        )
    kind = machine.ask("blkid", "--output=value", "--match-tag=TYPE", volumes[0])
    if kind != "ext4":
        raise ToolError(f"{volumes[0]} is {kind}. Only ext4 keeps scores safe through a power cut.")
    return volumes[0]


def _move_data(machine: Machine, volume: str) -> None:
    data, staging = machine.path(layout.DATA), machine.path(_STAGING)
    running = service.is_wanted(machine)
    machine.run("systemctl", "stop", layout.SERVICE)
    try:
        machine.run("mount", "--mkdir", volume, staging)
        try:
            if any((staging / name).exists() for name in ("settings.toml", "scores.db")):
                say(f"{volume} already has a cabinet's settings and scores, so those are used")
            else:
                machine.run("cp", "--archive", f"{data}/.", staging)
            # The user's number differs from one card to the next.
            machine.run("chown", "--recursive", f"{layout.USER}:", staging)
            service.make_folder(machine, staging)
        finally:
            machine.run("umount", staging)
        mount_at_boot(machine, f"LABEL={LABEL}")
        machine.run("systemctl", "daemon-reload")
        machine.run("mount", data)
    finally:
        if running:
            machine.run("systemctl", "start", "--no-block", layout.SERVICE)
