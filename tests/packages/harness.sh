# shellcheck shell=bash
# For the scenarios, whose argument is a copy of the bare system. tmux, ssh and Chromium are this
# machine's, so that the system has nothing but what the packages depend on.

# shellcheck disable=SC2034 # For the scenario.
system=${1:?run this through tests/packages/run}
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
bin=$root/.build/bench/bin
# shellcheck source=../ssh/harness.sh
source "$root/tests/ssh/harness.sh"
patience_s=60

# The hierarchies in which systemd keeps track of processes. Their limits, if any, go on applying.
control_groups() {
    local mount
    mount=$(findmnt -nf -t cgroup2 -o TARGET) && echo "$mount$(sed -n 's/^0:://p' /proc/$$/cgroup)/mischief-$$"
    mount=$(findmnt -nf -t cgroup -O name=systemd -o TARGET) || return 0
    echo "$mount$(sed -n 's/^[0-9]*:name=systemd://p' /proc/$$/cgroup)/mischief-$$"
}

# is_running PROGRAM  As the system's first process, which is then `init`.
is_running() {
    for init in $(<"/proc/$supervisor/task/$supervisor/children"); do
        [[ $(readlink "/proc/$init/exe") == */"$1" ]] && return
    done
    false
}

# start_system ROOT PROGRAM NSPAWN_ARGUMENT...  In namespaces and control groups of its own, on a
# network that has only loopback. Sets two prefixes for commands: `inside` runs one of the system's,
# and `near` one of this machine's on that network.
start_system() {
    (
        for group in $(control_groups); do
            mkdir "$group"
            echo "$BASHPID" >"$group/cgroup.procs"
        done
        # A filter of system calls from nspawn would be taken for the unit's.
        SYSTEMD_SECCOMP=0 exec systemd-nspawn --directory "$1" --machine "mischief-$$" --register=no \
            --private-network --keep-unit --link-journal=no --console=pipe "${@:3}"
    ) </dev/null >"$scratch/server.log" 2>&1 &
    supervisor=$!
    eventually is_running "$2"
    near=(nsenter --target "$init" --net)
    inside=("${near[@]}" --mount --uts --ipc --pid env -i HOME=/root LANG=C.UTF-8 TERM=screen PATH=/usr/sbin:/usr/bin)
}

# Its status is that of the first process.
stop_system() {
    local group status=0
    kill "$supervisor" 2>/dev/null || true
    wait "$supervisor" || status=$?
    supervisor=
    for group in $(control_groups); do find "$group" -depth -type d -delete; done
    return "$status"
}

finish() {
    # shellcheck disable=SC2181 # It is the script's status.
    (($? == 0)) || on journalctl --no-pager --lines 40 2>/dev/null || true
    # First the terminals: the system cannot end while a process of theirs is in it.
    clean_up
    [[ ! $supervisor ]] || stop_system || true
}
supervisor='' inside=(false)
trap finish EXIT

# on COMMAND...  As the system's root.
on() {
    "${inside[@]}" "$@"
}

# prints TEXT COMMAND...
prints() {
    [[ $("${@:2}" 2>&1) == *"$1"* ]]
}

expect() {
    local said
    said=$("${@:2}" 2>&1) || true
    [[ $said == *"$1"* ]] || fail "'${*:2}' does not say '$1', but: $said"
}

# The folder $scratch/hall is then a campaign.
make_hall() {
    room 30 7 | level hall '[{"type": "player", "x": 2, "y": 3}]'
}

# visit_as NAME  Runs the ssh line that take_line found.
visit_as() {
    open_terminal "$1" 80x24 "${near[@]}" "${ssh[@]}" "$(key "$1")" "${line[@]}"
}

# guests_join  Flo by the link, in Chromium, and Gus by the ssh line.
guests_join() {
    export CK_FORK=no # So that the puppet has no time limit.
    # shellcheck source=../browser/puppet.sh
    source "$root/tests/browser/puppet.sh"
    browser go "$(admin invite --link)"
    browser shows 'your name'
    browser press F l o Enter
    browser shows 'Join '
    browser press Enter Enter
    browser shows Health
    take_line invite
    visit_as Gus
    joins Gus Gus
}

# party_plays TERMINAL...  Each of them and Flo sees them all, takes a turn, and is heard by the rest.
party_plays() {
    local name other
    for name in "$@"; do
        eventually has_players "$name" $(($# + 1))
        press "$name" .
        say "$name" "I am $name"
        browser shows "I am $name"
        for other in "$@"; do shows "$other" "I am $name"; done
    done
    browser press . c
    browser shows 'Turns       1 '
    browser press c t
    browser shows Say:
    browser press H o w d y Enter
    for name in "$@"; do shows "$name" Howdy; done
}
