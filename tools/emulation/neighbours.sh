# shellcheck shell=sh
# Run in the guest, which has no other network. Makes a phone and a venue's computer, as network namespaces.

modprobe mac80211_hwsim radios=2
udevadm settle
ip netns add phone
iw phy "$(cat /sys/class/net/wlan1/phy80211/name)" set netns name phone
wpa_passphrase Facecade open-sesame >/run/phone.conf
systemd-run --quiet ip netns exec phone wpa_supplicant -i wlan1 -c /run/phone.conf
cat >/root/lease <<'END'
#!/bin/sh
[ "$1" = bound ] || exit 0
ip address replace "$ip/24" dev "$interface"
ip route replace default via "$router"
END
chmod +x /root/lease

ip netns add venue
ip link add venue type veth peer name cable netns venue
ip address add 192.0.2.1/24 dev venue
ip link set venue up
ip -netns venue address add 192.0.2.2/24 dev cable
ip -netns venue link set cable up
ip -netns venue route add default via 192.0.2.1

mkdir /run/site
echo hello >/run/site/index.html
systemd-run --quiet ip netns exec venue busybox httpd -f -h /run/site
# Stands in for SSH.
systemd-run --quiet busybox httpd -f -h /run/site -p 22
