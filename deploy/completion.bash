# shellcheck shell=bash
# Completion for moxi, moxid and moxid-token. Commands and flags come from the programs' own help,
# and the names of engines and formats from the engine, so none is listed here.

# _moxid_names PROGRAM LIST prints the names in that list of the description of PROGRAM's engine.
_moxid_names() {
    "$(dirname "$(readlink -f "$(type -P "$1")")")/moxid-engine" describe 2>/dev/null |
        grep -oP "\"$2\":\[.*?\}\]" | grep -oP '"name":"\K[^"]+'
}

_moxid_complete() {
    local cur prev words cword split
    _init_completion -s || return

    local command=("${1/#\~/$HOME}") help choices
    if ((cword > 1)) && [[ ${1##*/} != moxid-token && ${words[1]} != -* ]]; then
        command+=("${words[1]}")
    fi
    help=$("${command[@]}" --help 2>/dev/null) || return

    # What the flag before the cursor takes, if anything: FILE in `-o, --output=FILE`.
    local value=''
    if [[ $prev =~ ^--?[a-z0-9_-]+$ ]]; then
        value=$(sed -nE "s/^  (-., )?$prev(, --[a-z0-9_-]+)?=([^ ]+).*/\3/p" <<<"$help")
    fi
    if [[ $value && $prev == @(--engine|--format) ]]; then
        choices=$(_moxid_names "${command[0]}" "${prev#--}s")
        [[ $cur == *,* ]] && choices=$(compgen -P "${cur%,*}," -W "$choices")
    elif [[ $value == FILE ]]; then
        _filedir
        return
    elif [[ $value == DIR ]]; then
        _filedir -d
        return
    elif [[ $value ]] || $split; then
        [[ $value == *'|'* ]] && choices=${value//|/ }
    elif [[ $cur == -* ]]; then
        choices=$(grep -oP '^  (-., |moxi )?\K--[a-z0-9_-]+=?' <<<"$help")
    else
        local usage
        usage=$(sed -n 2p <<<"$help")
        case $usage in
        *' COMMAND '*) choices=$(sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p' <<<"$help") ;;
        *'|'*)
            ((cword == ${#command[@]})) &&
                choices=$(grep -oE '[a-z]+(\|[a-z]+)+' <<<"$usage" | tr '|' ' ')
            ;;
        *' DIR') _filedir -d ;;
        *' FILE'* | *' TASK'*) _filedir ;;
        *) ((cword == 1)) && choices=$(grep -oP 'see moxid \K[a-z]+(?= --help)' <<<"$help") ;;
        esac
    fi
    [[ ${choices-} ]] || return 0
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$cur")
    [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace
}

complete -F _moxid_complete moxi moxid moxid-token
