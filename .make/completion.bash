# Bash completion for Bobbin: the options that --help names, the classes in this folder, and otherwise files.

_bobbin() {
    local word=$2 choices
    if [[ $word == -* ]]; then
        choices=$(bobbin --help | sed -n 's/^  \(-.*\)/\1/p' | sed -E 's/  .*//; s/(SIZE|NAME=VALUE|:PATH)$//' |
            grep -oE '(^| )-[-a-zA-Z]+(=|:[a-z]+)?'; echo -jar)
    elif [[ ! $3 =~ ^(-cp|-classpath|--class-path|-jar|-p|--module-path)$ ]]; then
        choices=$(compgen -G '*.class' | grep -vF '$' | sed 's/\.class$//')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
    [[ ${COMPREPLY[0]} != *= ]] || compopt -o nospace
}

complete -o default -F _bobbin bobbin bobbin-debug bobbin-gdb
