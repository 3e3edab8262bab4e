# shellcheck shell=bash
# Sourced by the steps that hold today's code to the release.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

release=bd32b234de48e8072600ca53cc57be081b8c24cc
release_folder=$CARGO_TARGET_DIR/released/$release

if [[ ! -d $release_folder ]]; then
    git cat-file -e "$release^{commit}" 2>/dev/null ||
        fail "This clone lacks the released commit, $release. Fetch the whole history: git fetch --unshallow"
    mkdir -p "$release_folder.part"
    git archive "$release" | tar -x -C "$release_folder.part"
    mv "$release_folder.part" "$release_folder"
fi

# Makes $scratch/released, a crate that depends on the release's folders named, at their locked versions.
# From outside like this they can share the target folder. Built as a workspace, Cargo would take them for today's.
depend_on_release() {
    mkdir -p "$scratch/released/src"
    touch "$scratch/released/src/lib.rs"
    cp "$release_folder/Cargo.lock" "$scratch/released"
    local folder name
    {
        printf '%s\n' '[package]' 'name = "released"' 'edition = "2024"' '[workspace]' '[profile.dev]' 'debug = false' \
            '[dependencies]' 'serde_json = "1"'
        for folder in "$@"; do
            name=blackjack-$folder
            echo "${name%-.} = { path = '$release_folder/$folder' }"
        done
    } >"$scratch/released/Cargo.toml"
}
