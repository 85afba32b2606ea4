# shellcheck shell=bash
# For scripts that play the real programs in tmux. The caller sets `bin` to their folder.
# Everything lives in a scratch home, and ends with the script.

: "${bin:?}"
scratch=$(mktemp -d)
unset "${!XDG_@}" "${!LC_@}" "${!TMUX@}" LINES COLUMNS NO_COLOR COLORFGBG
export HOME=$scratch LANG=C.UTF-8 SHELL=/bin/sh
patience_s=30
port=0
server_pid=
helper_pids=()

# By default tmux ends with its last terminal, and one that is opened at that moment is lost with it.
# So one tmux serves the whole script, and only clean_up ends it.
echo 'set-option -s exit-empty off' >"$scratch/tmux.conf"

mux() {
    tmux -u -f "$scratch/tmux.conf" -S "$scratch/tmux" "$@"
}

clean_up() {
    local pid
    for pid in $(mux list-panes -a -F '#{pane_pid}' 2>/dev/null); do
        kill -KILL -- "-$pid" 2>/dev/null || true
    done
    mux kill-server 2>/dev/null || true
    for pid in $server_pid "${helper_pids[@]}"; do
        kill -KILL "$pid" 2>/dev/null || true
        wait "$pid" 2>/dev/null || true
    done
    rm -rf "$scratch"
}
trap clean_up EXIT

fail() {
    local terminal
    echo "FAILED at ${BASH_SOURCE[-1]##*/}:${BASH_LINENO[-2]}: $*"
    for terminal in $(mux list-sessions -F '#S' 2>/dev/null); do
        echo "--- $terminal"
        screen_of "$terminal"
    done
    tail "$scratch/server.log" 2>/dev/null
    exit 1
} >&2

# eventually COMMAND...
eventually() {
    local deadline=$((SECONDS + patience_s))
    until "$@"; do
        ((SECONDS < deadline)) || fail "waited in vain for: $*"
        sleep 0.05
    done
}

# level NAME ENTITIES_JSON <DRAWING  Makes a campaign in $scratch/NAME. '#' is wall, '.' floor.
level() {
    mkdir "$scratch/$1"
    sed 's/./&,/g; s/,$//; s/#/w/g; s/\.//g' >"$scratch/$1/map.csv"
    echo "$2" >"$scratch/$1/entities.json"
}

# room WIDTH HEIGHT  Prints a drawing.
room() {
    local wall inside row
    printf -v wall '%*s' "$1" ''
    printf -v inside '#%*s#' $(($1 - 2)) ''
    echo "${wall// /#}"
    for ((row = 2; row < $2; row++)); do echo "${inside// /.}"; done
    echo "${wall// /#}"
}

# start_server [OPTION]...  Sets `invite` and `port`. A second start keeps the state and the port.
start_server() {
    : >"$scratch/server.out"
    "$bin/mischief-server" --state "$scratch/state" --listen 127.0.0.1 --port "$port" "$@" \
        >"$scratch/server.out" 2>>"$scratch/server.log" &
    server_pid=$!
    eventually grep -q '^listening on' "$scratch/server.out"
    port=$(sed -n 's/^listening on .*://p' "$scratch/server.out")
    # shellcheck disable=SC2034 # For the caller.
    invite=$(sed -n 's/^invite: //p' "$scratch/server.out")
}

# admin COMMAND...  Of that server.
admin() {
    "$bin/mischief-server" admin --state "$scratch/state" "$@"
}

# stop_server SIGNAL  Unless that is KILL, it must exit with 0, so that a leak fails the test.
stop_server() {
    local status=0
    kill "-$1" "$server_pid"
    wait "$server_pid" 2>/dev/null || status=$?
    server_pid=
    [[ $1 == KILL || $status == 0 ]] || fail "the server exited with $status"
}

# open_terminal NAME COLUMNSxROWS [VARIABLE=VALUE]... COMMAND...
# When the command ends, the screen gives its status, and whether the terminal is as it was.
open_terminal() {
    local name=$1 size=$2
    shift 2
    # shellcheck disable=SC2016 # It is for the shell in the terminal to expand.
    mux new-session -d -s "$name" -x "${size%x*}" -y "${size#*x}" sh -c '
        trap : INT
        before=$(stty -g)
        env "$@"
        status=$?
        [ "$(stty -g)" = "$before" ] && modes=kept || modes=changed
        echo "exited $status, modes $modes"
        exec sleep 600' sh "$@"
}

# close_terminal NAME...  Hangs up on whatever runs there, and frees the name.
close_terminal() {
    local name
    for name in "$@"; do
        mux kill-session -t "=$name"
    done
}

# play NAME [OPTION]...  A client at 80x24, whose player has the terminal's name.
play() {
    open_terminal "$1" 80x24 "$bin/mischief" --name "$@"
}

screen_of() {
    mux capture-pane -p -t "=$1:" "${@:2}"
}

# press TERMINAL KEY...  At the pace of a held key.
press() {
    local key
    for key in "${@:2}"; do
        mux send-keys -t "=$1:" "$key"
        sleep 0.03
    done
}

is_showing() {
    [[ $(screen_of "$1" -J) == *"$2"* ]]
}

is_hiding() {
    ! is_showing "$@"
}

# shows TERMINAL TEXT...
shows() {
    local text
    for text in "${@:2}"; do
        eventually is_showing "$1" "$text"
    done
}

# press_until TERMINAL KEY TEXT
press_until() {
    eventually press_and_look "$@"
}

press_and_look() {
    press "$1" "$2"
    is_showing "$1" "$3"
}

# has_players TERMINAL COUNT
has_players() {
    local marks
    marks=$(screen_of "$1" | tr -cd @)
    ((${#marks} == $2))
}

# exits TERMINAL STATUS  And leaves the terminal as it was found.
exits() {
    shows "$1" "exited $2, modes kept"
    local state
    state=$(mux display-message -p -t "=$1:" '#{alternate_on} #{mouse_any_flag} #{cursor_flag}')
    [[ $state == '0 0 1' ]] || fail "alternate screen, mouse and cursor are left as $state"
}

# client_pid TERMINAL
client_pid() {
    local shell
    shell=$(mux display-message -p -t "=$1:" '#{pane_pid}')
    tr -d ' ' <"/proc/$shell/task/$shell/children"
}

# The column of the first player on the screen, counting from 0.
column_of() {
    local row
    row=$(screen_of "$1" | grep @) || return
    row=${row%%@*}
    echo "${#row}"
}

# stands_at TERMINAL COLUMN
stands_at() {
    [[ $(column_of "$1") == "$2" ]]
}

# took_turns TERMINAL COUNT  By the character sheet, so that nothing lost or doubled goes unseen.
took_turns() {
    press "$1" c
    shows "$1" "Turns       $2 "
    press "$1" c
}

# say TERMINAL TEXT
say() {
    press "$1" t
    shows "$1" Say:
    press "$1" "$2" Enter
}
