"""Where an installed cabinet lives."""

USER = "facecade"
SERVICE = "facecade.service"
DATA = "/var/lib/facecade"

PREFIX = "/opt/facecade"
RELEASES = f"{PREFIX}/releases"
CURRENT = f"{PREFIX}/current"
PREVIOUS = f"{PREFIX}/previous"

COMMAND = "/usr/local/bin/cabinet"
INSTALLER = "/usr/local/sbin/cabinet-install"
BOOT = "/boot/firmware"
