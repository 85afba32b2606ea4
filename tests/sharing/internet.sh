# shellcheck shell=bash
# A little internet for one scenario, whose arguments are BIN and the folder of unpacked servers.
#
#     home ---------- router ---------- internet ---- ada   11.0.0.20
#     192.168.7.2     192.168.7.1       11.0.0.9 `--- bob   11.0.0.30
#                     11.0.0.1
#
# The scenario itself runs at home. miniupnpd refuses the ranges that are set aside for examples, so
# the outside has ordinary public addresses, which lead nowhere but here.

if (($$ != 1)) || [[ $(ip link show up) ]]; then
    echo "This would reach a real network. Run it through tests/sharing/run." >&2
    exit 1
fi

bin=$1
PATH=$2/usr/sbin:$PATH:/usr/sbin:/sbin
LD_LIBRARY_PATH=$2/usr/lib/$(cc -print-multiarch)
export LD_LIBRARY_PATH
unset "${!XDG_@}"
mount -t tmpfs tmpfs /run
# shellcheck source=../e2e/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/../e2e/harness.sh"
cd "$scratch" || exit
patience_s=60

# on HOST COMMAND...
on() {
    ip netns exec "$@"
}

# plug_in HOST ADDRESS  To the internet, by an interface called wan.
plug_in() {
    ip netns add "$1"
    ip -n internet link add "$1" master switch up type veth peer name wan netns "$1"
    ip -n "$1" address add "$2/24" dev wan
    ip -n "$1" link set wan up
    ip -n "$1" link set lo up
}

ip netns add internet
ip -n internet link set lo up
ip -n internet link add switch up type bridge
ip -n internet address add 11.0.0.9/24 dev switch
plug_in router 11.0.0.1
plug_in ada 11.0.0.20
plug_in bob 11.0.0.30

ip link set lo up
ip link add home0 up type veth peer name lan netns router
ip address add 192.168.7.2/24 dev home0
ip -n router address add 192.168.7.1/24 dev lan
ip -n router link set lan up
ip route add default via 192.168.7.1

on router sh -c 'echo 1 >/proc/sys/net/ipv4/ip_forward'
on router nft -f - <<'RULES'
table inet filter {
    chain mapped_forward {}
    chain mapped_prerouting {}
    chain mapped_postrouting {}
    chain forward {
        type filter hook forward priority filter; policy drop;
        iifname lan accept
        ct state established,related accept
        jump mapped_forward
    }
    chain prerouting {
        type nat hook prerouting priority dstnat;
        jump mapped_prerouting
    }
    chain postrouting {
        type nat hook postrouting priority srcnat;
        jump mapped_postrouting
        oifname wan masquerade
    }
}
RULES

room 40 5 | level hall '[{"type": "player", "x": 1, "y": 2}]'

# start_router natpmp|upnp [SETTING]...  Has the router answer by that protocol alone.
start_router() {
    local other=upnp
    [[ $1 == natpmp ]] || other=natpmp
    : >router.log
    printf '%s\n' ext_ifname=wan listening_ip=lan "enable_$1=yes" "enable_$other=no" \
        secure_mode=yes min_lifetime=1 uuid=3d3cec3a-8cf0-11e0-98ee-001a6bd2d07b \
        upnp_table_name=filter upnp_nat_table_name=filter upnp_forward_chain=mapped_forward \
        upnp_nat_chain=mapped_prerouting upnp_nat_postrouting_chain=mapped_postrouting \
        "${@:2}" 'allow 1024-65535 192.168.7.0/24 1024-65535' >router.conf
    ip netns exec router miniupnpd -d -f router.conf -P /run/router.pid >router.log 2>&1 &
    router_pid=$!
    eventually grep -q 'Listening for NAT-PMP\|HTTP listening' router.log
}

# Like a power cut: it forgets its mappings.
stop_router() {
    local chain
    kill -KILL "$router_pid"
    wait "$router_pid" 2>/dev/null || true
    for chain in forward prerouting postrouting; do
        on router nft flush chain inet filter "mapped_$chain"
    done
}

# renumber_router OLD NEW
renumber_router() {
    ip -n router address delete "$1/24" dev wan
    ip -n router address add "$2/24" dev wan
}

# host [OPTION]...  Starts the server at home, with an empty log.
host() {
    : >server.log
    port=7313
    start_server --listen 0.0.0.0 --campaign hall "$@"
}

# logs TEXT...
logs() {
    local text
    for text in "$@"; do
        eventually grep -qF -- "$text" server.log
    done
}

link_starts_with() {
    link=$(admin invite --link 2>/dev/null)
    [[ $link == "$1"* ]]
}

# is_open ADDRESS [PORT]  From outside.
is_open() {
    on ada timeout 5 bash -c "exec 3<>/dev/tcp/$1/${2:-7313}" 2>/dev/null
}

is_shut() {
    ! is_open "$@"
}

# visit HOST [ARGUMENT]...  Runs the client there, in a terminal and a home of the host's name.
visit() {
    close_terminal "$1" 2>/dev/null || true
    open_terminal "$1" 80x24 HOME="$scratch/$1" ip netns exec "$1" "$bin/mischief" "${@:2}"
}

# comes_back HOST NAME  By $link, with which the client offers the name that it knows there.
comes_back() {
    visit "$1" "$link"
    shows "$1" "> $2"
    press "$1" Enter
}

# walks HOST  One step east.
walks() {
    local column
    eventually has_players "$1" 1
    column=$(column_of "$1")
    press "$1" Right
    eventually stands_at "$1" $((column + 1))
}

# leaves HOST
leaves() {
    press "$1" Q
    exits "$1" 0
}

# is_seen_at NAME ADDRESS  By the server.
is_seen_at() {
    [[ $(admin who | grep "$1") == *"$2"* ]]
}
