# shellcheck shell=bash
# A bare Debian, made with debootstrap from the mirror and through the proxy of this machine's apt.
# The caller has read deploy/prepare.sh.

: "${root:?}"

# apt_proxy SCHEME  Prints the proxy that apt uses for http or https, if any.
apt_proxy() {
    local variable=$1_proxy proxy
    proxy=${!variable:-}
    eval "$(apt-config shell proxy "Acquire::$1::Proxy")"
    [[ $proxy == DIRECT ]] || echo "$proxy"
}

# isolated COMMAND...  Its mounts are in a namespace of its own, and its processes end with it. So
# this script never sees a mount under the system's folder, and removing that folder is safe.
isolated() {
    unshare --mount --propagation private --pid --fork --kill-child --mount-proc "$@"
}

make_system() {
    local mirror
    mirror=$(debian_mirror)
    say "Making a bare Debian $suite in $system. The log is $folder/debootstrap.log."
    rm -rf --one-file-system "$system"
    isolated debootstrap --variant=minbase "$suite" "$system" "$mirror" >"$folder/debootstrap.log" 2>&1 ||
        fail "debootstrap failed: $(tail -n 5 "$folder/debootstrap.log")"
    # A package must not start its service.
    printf '#!/bin/sh\nexit 101\n' >"$system/usr/sbin/policy-rc.d"
    chmod +x "$system/usr/sbin/policy-rc.d"
    echo "$suite" >"$folder/suite"
}

# The folder is ours if it is empty or holds our log. Nothing is removed from any other.
check_folder() {
    [[ -e $folder/debootstrap.log || -z $(ls -A "$folder") ]] ||
        fail "$folder holds other files; give --keep a new or empty folder"
    [[ ! -e $folder/suite || $(<"$folder/suite") == "$suite" ]] ||
        fail "$folder holds Debian $(<"$folder/suite"); give --keep another folder for $suite"
    [[ $folder/ != "$root"/* || $folder/ == "$root"/.build/* ]] ||
        fail "$folder would be copied into itself; keep it in .build or outside the checkout"
}

# open_system SUITE [FOLDER]  Sets `folder`, and `system` within it. A system that an earlier run
# left in FOLDER is used again. With no FOLDER, it is removed when the script ends.
open_system() {
    suite=$1 folder=${2:-}
    if [[ $folder ]]; then
        mkdir -p "$folder"
        folder=$(realpath "$folder")
        check_folder
    else
        # Not /tmp, which is often small, and often forbids the device files that a system needs.
        folder=$(mktemp -d /var/tmp/mischief-bare.XXXXXX)
        trap 'rm -rf --one-file-system "$folder"' EXIT
    fi
    system=$folder/root
    http_proxy=$(apt_proxy http) https_proxy=$(apt_proxy https)
    export http_proxy https_proxy
    [[ -e $folder/suite ]] || make_system
}

# in_chroot ROOT COMMAND...
in_chroot() {
    # The system shares this machine's network, so it must look names up in the same way.
    cp --remove-destination /etc/hosts /etc/resolv.conf "$1/etc"
    # shellcheck disable=SC2016 # For the inner shell.
    isolated chroot "$1" env -i HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin \
        http_proxy="$http_proxy" https_proxy="$https_proxy" no_proxy=localhost,127.0.0.1,::1 \
        ${CK_TIMEOUT_MULTIPLIER:+CK_TIMEOUT_MULTIPLIER="$CK_TIMEOUT_MULTIPLIER"} sh -ec '
        mount -t proc proc /proc
        mount -t tmpfs tmpfs /dev/shm
        mount -t devpts -o newinstance,ptmxmode=0666 devpts /dev/pts
        "$@"' sh "${@:2}"
}

needs_root_on_debian() {
    ((EUID == 0)) || fail "debootstrap and chroot need root; run this with sudo"
    command -v apt-get >/dev/null || fail "this needs apt; run it on Debian"
}
