# shellcheck shell=sh
# Run inside Debian by stand_in.py. It imitates each habit of Raspberry Pi OS Lite that a card has to deal with.
set -eu
disk_id=$1
put() { install -D -m "${2:-644}" /dev/stdin "$1"; }

# The Pi's kernel is found by its firmware, on the boot partition. Here QEMU is given the same files.
install -D /boot/vmlinuz-* /boot/firmware/kernel8.img
put /etc/initramfs/post-update.d/z50-raspi-firmware 755 <<'END'
#!/bin/sh -e
mountpoint -q /boot/firmware
cp "$2" /boot/firmware/initramfs8
END
# This fails anywhere but on the Pi itself.
sed -i 's/^MODULES=.*/MODULES=dep/' /etc/initramfs-tools/initramfs.conf
echo "console=serial0,115200 console=tty1 root=PARTUUID=$disk_id-02 rootfstype=ext4 fsck.repair=yes rootwait resize" |
    put /boot/firmware/cmdline.txt
printf 'auto_initramfs=1\ndtoverlay=vc4-kms-v3d\n[cm5]\ndtoverlay=dwc2,dr_mode=host\n[all]\n' | put /boot/firmware/config.txt
echo "Device tree overlays" | put /boot/firmware/overlays/README
put /etc/fstab <<END
proc /proc proc defaults 0 0
PARTUUID=$disk_id-01 /boot/firmware vfat defaults 0 2
PARTUUID=$disk_id-02 / ext4 defaults,noatime 0 1
END
# A card is slow to check, so whatever forgets to wait for a partition finds it missing.
printf '[Service]\nExecStartPre=/bin/sleep 5\n' | put /etc/systemd/system/systemd-fsck@.service.d/slow.conf
echo "Raspberry Pi reference: a stand-in" | put /etc/rpi-issue
echo raspberrypi | put /etc/hostname
echo uninitialized | put /etc/machine-id
rm -f /var/lib/dbus/machine-id /etc/ssh/ssh_host_* /etc/apt/apt.conf.d/*mmdebstrap

# What Raspberry Pi Imager fills in.
printf 'dsmode: local\ninstance_id: rpios-image\n' | put /boot/firmware/meta-data
echo "#cloud-config" | put /boot/firmware/user-data
echo "# No network is set up." | put /boot/firmware/network-config
put /etc/cloud/cloud.cfg.d/99_raspberry-pi.cfg <<'END'
datasource_list: [NoCloud, None]
datasource: {NoCloud: {seedfrom: "file:///boot/firmware/"}}
ssh_deletekeys: false
ssh_genkeytypes: []
system_info: {default_user: {name: pi, lock_passwd: true}, network: {renderers: [netplan]}}
END
printf 'network: {version: 2, renderer: NetworkManager}\n' | put /usr/lib/netplan/00-network-manager-all.yaml 600

# With no user, a dialogue takes the screen. Setting a user up gives the first console to a login prompt.
useradd --create-home --uid 1000 --groups sudo,video pi
put /usr/lib/systemd/system/userconfig.service <<'END'
[Service]
Type=oneshot
ExecStart=/bin/sh -c "chvt 8; sleep infinity"
[Install]
WantedBy=multi-user.target
END
put /usr/bin/cancel-rename 755 <<'END'
#!/bin/sh
systemctl disable userconfig
systemctl --no-block start getty@tty1
END
put /usr/lib/systemd/system/regenerate_ssh_host_keys.service <<'END'
[Unit]
ConditionFirstBoot=yes
Before=ssh.service
[Service]
Type=oneshot
ExecStart=/usr/bin/ssh-keygen -q -t ed25519 -N "" -f /etc/ssh/ssh_host_ed25519_key
[Install]
WantedBy=multi-user.target
END
systemctl --quiet disable ssh getty@tty1
systemctl --quiet enable userconfig regenerate_ssh_host_keys
# Its RSA key takes a Pi a second or two, but half of the emulator for a minute or more, just as the game starts.
systemctl --quiet mask sshd-keygen

# The Pi's own packages are not in Debian. These have no camera and no pins.
put /usr/bin/raspi-config 755 <<'END'
#!/bin/sh
[ "$2" = do_wifi_country ] && exec iw reg set "$3"
END
put /tmp/pi/DEBIAN/control <<'END'
Package: raspberry-pi-stand-ins
Version: 1
Architecture: all
Provides: python3-picamera2, python3-lgpio
Maintainer: Facecade
Description: Empty modules in place of the Pi's
END
put /tmp/pi/usr/lib/python3/dist-packages/lgpio.py </dev/null
printf 'class Picamera2:\n    global_camera_info = list\n' | put /tmp/pi/usr/lib/python3/dist-packages/picamera2.py
dpkg-deb --build /tmp/pi /tmp/pi.deb
dpkg --install /tmp/pi.deb
