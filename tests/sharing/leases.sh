# shellcheck shell=bash
# What --share must do by either protocol. The caller has sourced internet.sh.

# plays_while_shared natpmp|upnp NAME_IN_THE_LOG
plays_while_shared() {
    start_router "$1"
    host
    logs 'friends on your local network can reach'
    is_shut 11.0.0.1 || fail "the port is open without --share"
    stop_hosting
    ! grep -F 192.168.7.2 router.log || fail "the router was contacted without --share"

    host --share
    logs "by $2" 'anyone on the internet'
    eventually link_starts_with 'https://11.0.0.1:7313/#'
    visit ada "$link" --name Ada --new --campaign hall
    walks ada
    is_seen_at Ada 11.0.0.20 || fail "Ada's address is lost: $(admin who)"
    leaves ada
    stop_hosting
    is_shut 11.0.0.1 || fail "the port was not given back"
}

# After plays_while_shared. A server at another address of the home has left a lease on the port.
takes_another_port() {
    ip address add 192.168.7.3/24 dev home0
    send_from 192.168.7.3
    host --share
    logs 'at https://11.0.0.1:7313'
    stop_server KILL
    send_from 192.168.7.2

    host --share --public-address home.test
    logs 'at https://home.test:7314'
    is_open 11.0.0.1 7314 || fail "the other port is shut"
    stop_hosting
    is_shut 11.0.0.1 7314 || fail "the other port was not given back"
}

send_from() {
    ip route replace 192.168.7.0/24 dev home0 src "$1"
    ip route replace default via 192.168.7.1 src "$1"
}

# Whether the port stays open for so many seconds. Only time can show that a lease is renewed.
stays_open() {
    local until=$((SECONDS + $2))
    while ((SECONDS < until)); do
        is_open "$1" || return
        sleep 0.5
    done
}

# keeps_its_lease natpmp|upnp
keeps_its_lease() {
    start_router "$1"
    host --share --share-lease 6
    eventually link_starts_with 'https://11.0.0.1:7313/#'
    visit ada "$link" --name Ada --new --campaign hall
    walks ada
    leaves ada
    stays_open 11.0.0.1 9 || fail "the lease was not renewed"

    renumber_router 11.0.0.1 11.0.0.2
    logs '11.0.0.2:7313' 'send your friends the new link'
    eventually link_starts_with 'https://11.0.0.2:7313/#'
    comes_back ada Ada
    walks ada
    took_turns ada 2
    leaves ada

    stop_router
    start_router "$1"
    eventually is_open 11.0.0.2

    stop_server KILL
    is_mapped || fail "nothing was left to run out"
    eventually is_unmapped
    host
    is_shut 11.0.0.2 || fail "the port is open after the lease"
    stop_hosting
}

is_mapped() {
    [[ $(on router nft list chain inet filter mapped_prerouting) == *192.168.7.2* ]]
}

is_unmapped() {
    ! is_mapped
}
