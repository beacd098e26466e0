# Completion for the superopt tool. It reads the tool's own help, so the two always agree.
_superopt() {
  local current=${COMP_WORDS[COMP_CWORD]} command=("$1") help word
  local subcommands='/^Subcommands:/,$ s/^  \([a-z][a-z-]*\).*/\1/p'
  help=$("$1" --help)
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if sed -n "$subcommands" <<<"$help" | grep -qxF -- "$word"; then
      command+=("$word")
      help=$("${command[@]}" --help)
    fi
  done

  local choices
  if [[ $current == -* ]]; then
    choices=$(sed -n 's/^  \(-.,\)\{0,1\}\(--[a-z-]*\).*/\2/p' <<<"$help")
  else
    choices=$(sed -n "$subcommands" <<<"$help")
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}
complete -o default -F _superopt superopt
