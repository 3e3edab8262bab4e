# shellcheck shell=bash
# Sourced by each step: where things are, a scratch folder, and a server that stops with the step.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")
export CARGO_TARGET_DIR
export PATH="$CARGO_TARGET_DIR/python/bin:$PATH:/usr/sbin"

scratch=$(mktemp -d)
server=
trap 'if [[ $server ]]; then kill "$server" || true; wait "$server" || true; fi; rm -rf "$scratch"' EXIT

fail() {
    echo "$*" >&2
    exit 1
}

# As `cargo test` builds them, so that nothing is compiled twice.
build_binaries() { cargo test --no-run --quiet; }

# Starts the server at the path given, and sets $game_address and $page_address.
# shellcheck disable=SC2034 # The steps read them.
start_server() {
    mkfifo "$scratch/output"
    RUST_LOG=warn "$1" --listen 127.0.0.1:0 --data "$scratch/data" "${@:2}" >"$scratch/output" &
    server=$!
    exec 3<"$scratch/output"
    local line
    while read -r -t 60 line <&3; do
        case $line in
        "Listening on "*) game_address=${line##* } ;;
        "Web page on "*) page_address=${line##* } && return ;;
        esac
    done
    fail "$1 did not start"
}
