# Bash completion for mischief and mischief-server. Options and admin commands are read from the
# program's own --help, so they are always those of the installed release.

# Prints the words that may follow COMMAND...
_mischief_words() {
    case "${1##*/} ${2:-}" in
    'mischief ') ((COMP_CWORD > 1)) || echo scores watch replay link pass ;;
    'mischief-server ') ((COMP_CWORD > 1)) || echo check verify admin ;;
    esac
    "$@" --help 2>/dev/null | sed -nE -e 's/^  (--[a-z-]+).*/\1/p' \
        -e '/^Commands:/,$s/^  ([a-z-]+).*/\1/p'
}

# Prints the values of OPTION in COMMAND..., where they are a few words.
_mischief_values() {
    case $1 in
    --board) echo global daily casual custom imported league ;;
    --season) echo current all ;;
    --day) echo today yesterday ;;
    --format) echo table json csv highscores ;;
    --period) echo all day week month year ;;
    --kit) echo guard mend zap scout wire mix ;;
    --*) "${@:2}" --help 2>/dev/null | sed -nE "s/^  $1 ([a-z]+\\|[a-z|]+).*/\\1/p" | tr '|' ' ' ;;
    esac
}

_mischief() {
    local command=("$1") current=$2 previous=$3 words
    if ((COMP_CWORD > 1)); then
        case ${COMP_WORDS[1]} in
        scores | watch | replay | link | pass | check | verify | admin) command+=("${COMP_WORDS[1]}") ;;
        esac
    fi
    # With no words, Bash offers files.
    case $previous in
    --campaign | --certificate* | --config | --data | --state | backup | check | import-scores | load | verify) words= ;;
    *)
        words=$(_mischief_values "$previous" "${command[@]}")
        [[ $words ]] || words=$(_mischief_words "${command[@]}")
        ;;
    esac
    # shellcheck disable=SC2207 # The words are plain, and the bash of macOS has no mapfile.
    COMPREPLY=($(compgen -W "$words" -- "$current"))
}

complete -o default -F _mischief mischief mischief-server
