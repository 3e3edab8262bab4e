# shellcheck shell=bash
# Sourced after common.sh: a PostgreSQL and a NATS of the step's own, which stop with it.
# shellcheck disable=SC2154 # common.sh sets $scratch.

PATH=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1):$PATH

free_port() { python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'; }

# PostgreSQL refuses to run as root.
as_database_user() {
    if [[ $EUID -eq 0 ]]; then (cd / && runuser -u postgres -- "$@"); else "$@"; fi
}

stop_services() {
    kill "$nats" || true
    as_database_user "$(command -v pg_ctl)" stop --silent --mode immediate --pgdata "$scratch/postgres" || true
    rm -rf "$scratch"
}

# Sets $database, which lacks a database's name, and $bus.
# shellcheck disable=SC2034 # The steps read them.
start_services() {
    local port
    port=$(free_port)
    nats-server --addr 127.0.0.1 --port "$port" --log "$scratch/nats.log" &
    nats=$!
    bus=nats://127.0.0.1:$port
    trap stop_services EXIT

    port=$(free_port)
    chmod 755 "$scratch"
    install -d -m 700 "$scratch/postgres"
    [[ $EUID -ne 0 ]] || chown postgres "$scratch/postgres"
    as_database_user "$(command -v initdb)" --no-sync --auth trust --username blackjack "$scratch/postgres" >/dev/null
    as_database_user "$(command -v pg_ctl)" start --silent --pgdata "$scratch/postgres" --log "$scratch/postgres/log" \
        --options "-h 127.0.0.1 -p $port -k '' -c max_connections=300 -c fsync=off"
    database=postgres://blackjack@127.0.0.1:$port
}
