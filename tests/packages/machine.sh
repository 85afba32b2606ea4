# shellcheck shell=bash
# Boots the scenario's system, with a real systemd. It is shut down when the script ends.

# shellcheck source=harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/harness.sh"

admin() {
    on runuser -u mischief -- mischief-server admin --state /var/lib/mischief "$@"
}

# install_from FOLDER  Of /srv, as the manual says.
install_from() {
    on sh -c "cd /srv/$1 && DEBIAN_FRONTEND=noninteractive apt install --yes ./mischief_*.deb ./mischief-server_*.deb" \
        >"$scratch/apt.log" 2>&1 || fail "$(<"$scratch/apt.log")"
}

# play NAME [OPTION]...  The installed client, run by a user of its own.
play() {
    on id "$1" >/dev/null 2>&1 || on useradd --create-home "$1"
    open_terminal "$1" 80x24 "${inside[@]}" runuser -u "$1" -- env -C / mischief --name "$@"
}

server_process() {
    on systemctl show --value --property MainPID mischief-server
}

in_chroot "$system" env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
    systemd-sysv dbus >"$scratch/apt.log" 2>&1 || fail "$(<"$scratch/apt.log")"
rm "$system/usr/sbin/policy-rc.d"
start_system "$system" systemd --boot
eventually prints running on systemctl is-system-running
