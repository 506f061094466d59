#!/usr/bin/env bash
# `make slides`: turns the decks in slides/ into HTML and PDF in build/slides/.
set -euo pipefail
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"
source scripts/packages.sh
source scripts/slides_tools.sh

split_words "${WARPUP_ARGS:-}"
require_writable "$BUILD"
require_node
require_slide_tools
require_gnuplot
bash scripts/build.sh warpup
export WARPUP_PROGRAM=$BUILD/bin/warpup
BROWSER_PATH=''
[[ " ${WORDS[*]} " == *" --no-pdf "* && " ${WORDS[*]} " != *" --check "* ]] || get_browser
# No shell has seen these words, so a ~ at the start of a path is still there.
exec node "$SLIDE_TOOLS/compiled/main.js" --out "$BUILD/slides" --browser "$BROWSER_PATH" "${WORDS[@]/#\~\//$HOME/}"
