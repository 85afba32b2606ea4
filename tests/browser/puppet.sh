# shellcheck shell=bash
# For scripts that use tests/e2e/harness.sh, and want a player in Chromium too. See puppet.c.
# If the caller has set the array `near`, it is a prefix that runs a command on the server's network.

# shellcheck disable=SC2154 # It may be unset.
coproc puppet { "${near[@]}" "${bin:?}/mischief-puppet"; }
# Its input closes with the script, and it then ends Chromium.
exec {to_browser}>&"${puppet[1]}" {from_browser}<&"${puppet[0]}"

# browser VERB TEXT...
browser() {
    local text answer
    for text in "${@:2}"; do
        echo "$1 $text" >&"$to_browser"
        until [[ ${answer:-} == 'done' ]]; do
            read -r answer <&"$from_browser" || fail "the browser failed at: $1 $text"
            [[ $answer != '= '* ]] || echo "${answer#= }"
        done
        answer=
    done
}
