# shellcheck shell=bash
# Bash completion for nqueens. Commands and options come from the program's own help, so they
# always match the installed version.

# _nqueens_words PROGRAM COMMAND PREVIOUS_WORD   Prints the choices, or fails if a file goes here.
_nqueens_words() {
  local help
  help=$("$1" ${2:+"$2"} --help 2>/dev/null)
  if [[ -z $2 || $2 == help ]]; then
    sed -n '/[Cc]ommands.*:$/,/^$/s/^  \([a-z][a-z]*\) .*/\1/p' <<<"$help"
    echo --help --version
    return
  fi
  case $3 in
    --engine) [[ $2 == bench ]] && echo dfs join || echo auto dfs join ;;
    --symmetry) echo half-turn quarter-turn ;;
    --format) echo board json jsonl columns algebraic svg ;;
    --simd) "$1" info --json | sed -n 's/.*"simd_targets": *\[\([^]]*\)\].*/\1/p' | tr -s '",' ' ' ;;
    --board | --checkpoint | --svg | --html | --output | -o) return 1 ;;
    *)
      # Any other option that takes a value takes one that cannot be guessed.
      if [[ $3 == -* ]] && grep -qE -- "^ +(-., *)?$3(, *--[a-z-]+)? [A-Z][^a-z]" <<<"$help"; then return; fi
      if [[ $2 =~ ^(check|resume|merge|audit|status|compare)$ && ${COMP_WORDS[COMP_CWORD]} != -* ]]; then return 1; fi
      sed -n 's/^  ....\(--[a-z-]*\).*/\1/p' <<<"$help"
      ;;
  esac
}

_nqueens() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command='' words
  if ((COMP_CWORD > 1)); then command=${COMP_WORDS[1]}; fi
  # Bash splits --format=json into three words.
  if [[ $current == = ]]; then current=''; fi
  if [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi
  if words=$(_nqueens_words "${COMP_WORDS[0]/#\~/$HOME}" "$command" "$previous"); then
    words=$(compgen -W "$words" -- "$current") || true
  else
    compopt -o filenames 2>/dev/null || true
    words=$(compgen -f -- "$current") || true
  fi
  # The bash of macOS has no mapfile.
  IFS=$'\n' read -rd '' -a COMPREPLY <<<"$words" || true
}

complete -F _nqueens nqueens
