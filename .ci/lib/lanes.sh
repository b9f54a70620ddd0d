# Runs groups of checks side by side, since most of a check is one compiler on one core.
#
# Cargo locks a profile's folder while it builds there, so give each lane a profile or a workspace of its own.

lane_logs=$(mktemp -d)
declare -A lane_of_process=()
trap 'for process in "${!lane_of_process[@]}"; do kill -- "-$process" 2>/dev/null || true; done; rm -r "$lane_logs"' EXIT

# Runs a command, and says what it cost.
step() {
    local TIMEFORMAT="   done in %0R s, with %0U s of work"
    printf '\n== %s\n' "$*"
    time "$@"
}

# Starts a function in the background, in a process group of its own so that all of it can be stopped.
lane() {
    set -m
    "$1" </dev/null >"$lane_logs/$1" 2>&1 &
    set +m
    lane_of_process[$!]=$1
}

# Prints each lane's output as it ends, and fails at the first that fails.
await_lanes() {
    local process
    while ((${#lane_of_process[@]})); do
        sleep 1
        for process in "${!lane_of_process[@]}"; do
            ! kill -0 "$process" 2>/dev/null || continue
            cat "$lane_logs/${lane_of_process[$process]}"
            if ! wait "$process"; then
                printf '\n== %s failed\n' "${lane_of_process[$process]}" >&2
                exit 1
            fi
            unset "lane_of_process[$process]"
        done
    done
}
