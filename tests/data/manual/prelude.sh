# Read before each shell snippet of the manual. $1 is the folder of the program under test.
PATH=$1:$PATH
exec 2>&1

# The reader's own settings play no part, and are not changed.
export HOME="$PWD/.home"
unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
[ -d .git ] || git init --quiet

# There is no screen, and nobody to close the game.
godot() {
    case $* in
    *--headless*) "$GODOT4" "$@" ;;
    *) "$GODOT4" --headless --quit-after 30 "$@" ;;
    esac
}
