// Each script hands the words up to the cursor to the program, and completes file names when it gets no
// answer. So a saved script stays right when the program is upgraded.

const BASH = `# Add to ~/.bashrc: eval "$(vetdiff completion bash)"
_vetdiff() {
  local word program=$1
  [ "$program" != "\${program#\\~/}" ] && program=$HOME/\${program#\\~/}
  COMPREPLY=()
  while IFS=$'\\t' read -r word _; do
    COMPREPLY+=("$word")
  done < <("$program" completion bash -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _vetdiff vetdiff ai-review`;

const ZSH = `#compdef vetdiff ai-review
# Add to ~/.zshrc, after compinit: eval "$(vetdiff completion zsh)"
_vetdiff() {
  local -a found
  found=(\${(f)"$(\${(Q)words[1]} completion zsh -- "\${(@)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})
  if (( $#found )); then
    found=("\${(@)found//$'\\t'/:}")
    _describe vetdiff found
  else
    compset -P '--*='
    _files
  fi
}
if [[ $funcstack[1] == _vetdiff ]]; then _vetdiff; else compdef _vetdiff vetdiff ai-review; fi`;

const FISH = `# Run: vetdiff completion fish > ~/.config/fish/completions/vetdiff.fish
function __vetdiff_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -g __vetdiff_found ($words[1] completion fish -- $words[2..] "$current" 2>/dev/null)
    set -q __vetdiff_found[1]
end
complete -c vetdiff -c ai-review -f -n __vetdiff_complete -a '$__vetdiff_found'`;

export const SCRIPTS = { bash: BASH, zsh: ZSH, fish: FISH };
