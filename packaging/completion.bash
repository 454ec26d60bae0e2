# shellcheck shell=bash
# Bash completion for ttt. It reads commands, flags and their choices from --help.

_ttt() {
    local ttt=$1 word=$2 previous=$3 command=${COMP_WORDS[1]} choices=
    if ((COMP_CWORD == 1)); then
        choices="$("$ttt" --help | sed -n '/^commands:/,/^$/s/^  \([a-z]*\) .*/\1/p') --help --version"
    elif [[ $word == -* ]]; then
        choices=$("$ttt" "$command" --help 2>/dev/null | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
    elif [[ $previous =~ ^--[a-z-]+$ ]]; then
        choices=$("$ttt" "$command" --help 2>/dev/null | sed -n "s/^  $previous \([^ ]*|[^ ]*\) .*/\1/p" | tr '|' ' ')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _ttt ttt
