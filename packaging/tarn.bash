# Bash completion for tarn. The words come from the program, so they can't fall out of date.
# shellcheck shell=bash

# _tarn_section PROGRAM SCENE HEADING: the lines of one section of `tarn params`.
_tarn_section() {
    "$1" params ${2:+"$2"} | sed -n "/^$3/,/^\$/{/^  /p}"
}

_tarn() {
    local program=${1/#\~/$HOME} word=$2 before=$3 scenes scene='' words='' typed key
    scenes=$("$program" params | sed -n 's/^\([a-z]*\): .*/\1/p')
    for typed in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ -z $scene && $'\n'$scenes$'\n' == *$'\n'"$typed"$'\n'* ]]; then scene=$typed; fi
    done
    # Bash cuts KEY=VALUE into three words.
    if [[ ${COMP_WORDS[COMP_CWORD]} == = ]]; then
        key=${COMP_WORDS[COMP_CWORD-1]} word='' before=value
    elif [[ $before == = ]]; then
        key=${COMP_WORDS[COMP_CWORD-2]} before=value
    fi

    case $before in
    --set)
        words=$(_tarn_section "$program" "${scene:-mesh}" Parameters | sed -n 's/^  \([a-z_]*=\).*/\1/p')
        compopt -o nospace 2>/dev/null
        ;;
    value)
        words=$(_tarn_section "$program" "${scene:-mesh}" Parameters | grep -F -A1 -e "  $key=" | tail -n 1 |
            sed 's/or a comma list of//; s/,* or .*//; / to /d; s/,/ /g')
        ;;
    --preset) words=$(_tarn_section "$program" "$scene" Presets | awk '{print $1}') ;;
    --layer) words='heights normals surface probes foam caustics displacement displaced_normals depths peak terrain velocity flow' ;;
    --green) words='up down' ;;
    --script | --record | --report | --output | -o) ;;
    *)
        if [[ $word == -* ]]; then
            words=$("$program" --help | grep -oE '^  (-., )?--[a-z]+' | grep -oE -e '--[a-z]+')
        elif ((COMP_CWORD == 1)); then
            words="render export params bench $scenes"
        elif [[ -z $scene && $before != -* ]]; then
            words=$scenes
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _tarn tarn
