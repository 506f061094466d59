# shellcheck shell=bash
# The tests bring their own lessons, so that any lesson of the course can change or go.

TEMPLATE=$(realpath "${BASH_SOURCE[0]%/*}/../../template")

# add_lessons NAME...   makes them in the working directory as `make new` does, but with no build
add_lessons() {
  local name title
  mkdir -p lessons solutions
  for name in "$@"; do
    title=${name:3}
    cp -R "$TEMPLATE/lesson" "lessons/$name"
    cp -R "$TEMPLATE/solution" "solutions/$name"
    cp "lessons/$name"/{starter,exercise}.cu
    sed -i "s/@NUMBER@/${name:0:2}/g; s/@TITLE@/${title//-/ }/g" {lessons,solutions}/"$name"/*.*
  done
}
