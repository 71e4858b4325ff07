# shellcheck shell=bash
# `use_targets TARGET...` sets up the calling script, at the project's root, to compile for other
# targets. Their standard libraries come from rustup, or else from micromamba.

# A standard library works only with its own compiler, so micromamba installs both.
cross_version=1.96
cross_toolchain="${XDG_CACHE_HOME:-$HOME/.cache}/ziggusat-ci/rust-$cross_version"

has_targets() {
    local sysroot=$1 target
    for target in "${@:2}"; do
        [ -d "$sysroot/lib/rustlib/$target" ] || return 1
    done
}

use_targets() {
    # Another compiler would displace the usual build's files.
    export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-target}/cross"
    if has_targets "$(rustc --print sysroot)" "$@"; then
        return
    fi
    if ! has_targets "$cross_toolchain" "$@"; then
        if rustup target add "$@"; then
            return
        fi
        if ! command -v micromamba >/dev/null; then
            echo "error: rustup cannot add $*, and micromamba is not installed" >&2
            exit 1
        fi
        local verb=create target packages=("rust=$cross_version")
        if [ -d "$cross_toolchain/conda-meta" ]; then
            verb=install
        fi
        for target in "$@"; do
            packages+=("rust-std-$target=$cross_version")
        done
        micromamba "$verb" --yes --prefix "$cross_toolchain" --channel conda-forge "${packages[@]}"
    fi
    export PATH="$cross_toolchain/bin:$PATH"
}
