# Finds or installs what it takes to build for other targets and run the result. Sourced from the repository's root.
#
# Downloads go in $BOXWOOD_CACHE, or ~/.cache/boxwood. Missing programs are installed with apt-get.

cache=${BOXWOOD_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/boxwood}
rust_version=$(rustc --version | cut -d ' ' -f 2)
rust_with_source=$cache/rust-$rust_version
mkdir -p "$cache"

has() { command -v "$1" >/dev/null; }

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

apt_update() {
    if ! has apt-get; then
        echo "please install your system's equivalent of: $*" >&2
        exit 1
    fi
    [[ -v apt_is_fresh ]] || as_root apt-get update -qq
    apt_is_fresh=1
}

apt_install() {
    apt_update "$@"
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
}

has_target() { [[ -d $(rustc --print target-libdir --target "$1") ]]; }

# Makes `cargo_for` work for each target: from rustup if it can fetch the target, or else from the library's source.
need_targets() {
    local target
    for target; do
        has_target "$target" || [[ -d $rust_with_source ]] || timeout 120 rustup target add "$target" 2>/dev/null ||
            copy_toolchain_with_source
    done
}

copy_toolchain_with_source() {
    if ! has micromamba; then
        echo "rustup cannot fetch targets, and there is no micromamba to fetch the standard library's source" >&2
        exit 1
    fi
    local sysroot scratch
    sysroot=$(rustc --print sysroot)
    scratch=$(mktemp -d -p "$cache")
    micromamba create --quiet --yes --no-deps --prefix "$scratch/source" --channel conda-forge "rust-src=$rust_version"
    mkdir "$scratch/rust"
    cp -a "$sysroot"/{bin,lib,libexec} "$scratch/rust"
    cp -a "$scratch/source/lib/rustlib/src" "$scratch/rust/lib/rustlib"
    mv "$scratch/rust" "$rust_with_source"
    rm -r "$scratch"
}

# cargo_for TARGET SUBCOMMAND [ARGUMENT...]
cargo_for() {
    local target=$1 subcommand=$2 library
    shift 2
    if has_target "$target"; then
        cargo "$subcommand" --target "$target" "$@"
        return
    fi
    case $target in
    *-none-*) library=core ;;
    wasm32-*) library=std,panic_abort ;;
    *) library=std ;;
    esac
    RUSTUP_TOOLCHAIN=$rust_with_source RUSTC_BOOTSTRAP=1 \
        cargo "$subcommand" -Zbuild-std="$library" --target "$target" "$@"
}

# Installing QEMU's package can remove a newer qemu-utils, so it is unpacked in the cache instead.
need_qemu_system_arm() {
    export PATH=$PATH:$cache/qemu/bin
    has qemu-system-arm && return
    apt_update qemu-system-arm
    local scratch package
    scratch=$(mktemp -d -p "$cache")
    chmod 755 "$scratch"
    apt-get install --simulate --no-install-recommends qemu-system-arm | awk '/^Inst/ { print $2 }' |
        (cd "$scratch" && xargs apt-get download -qq -o APT::Sandbox::User="$(id -un)")
    for package in "$scratch"/*.deb; do dpkg --extract "$package" "$scratch/root"; done
    rm "$scratch"/*.deb
    mkdir "$scratch/bin"
    cat >"$scratch/bin/qemu-system-arm" <<'WRAPPER'
#!/bin/sh
root=$(dirname "$0")/../root
libraries=lib/$(uname -m)-linux-gnu
LD_LIBRARY_PATH=$root/usr/$libraries:$root/$libraries exec "$root/usr/bin/qemu-system-arm" "$@"
WRAPPER
    chmod +x "$scratch/bin/qemu-system-arm"
    mv "$scratch" "$cache/qemu"
}

# need_linux ARCHITECTURE DEBIAN'S_NAME QEMU'S_NAME
need_linux() {
    need_targets "$1-unknown-linux-gnu"
    has "qemu-$3" || apt_install qemu-user
    has "$1-linux-gnu-gcc" || apt_install "gcc-$1-linux-gnu" "libc6-dev-$2-cross"
    export "CARGO_TARGET_${1^^}_UNKNOWN_LINUX_GNU_LINKER=$1-linux-gnu-gcc"
    export "CARGO_TARGET_${1^^}_UNKNOWN_LINUX_GNU_RUNNER=qemu-$3 -L /usr/$1-linux-gnu"
}

need_neon() { need_linux aarch64 arm64 aarch64; }

need_big_endian() { need_linux powerpc powerpc ppc; }

# Runs cargo for the host with the code that microcontrollers get in place of SIMD.
cargo_scalar() { RUSTFLAGS="--cfg boxwood_scalar" cargo "$@"; }

need_wasm() {
    need_targets wasm32-wasip1
    has node || apt_install nodejs
    # The stack is as large as Linux's, for the fixed structures that lie on it.
    local flags="-Ctarget-feature=+simd128 -Clink-arg=-zstack-size=$((8 << 20))" libc=/usr/lib/wasm32-wasi
    # rustup's target brings its own C library; one built from source does not.
    if ! has_target wasm32-wasip1; then
        [[ -d $libc ]] || apt_install wasi-libc
        flags+=" -Clink-self-contained=no -Lnative=$libc -Clink-arg=$libc/crt1-command.o"
    fi
    export CARGO_TARGET_WASM32_WASIP1_RUSTFLAGS=$flags
    export CARGO_TARGET_WASM32_WASIP1_RUNNER=$PWD/.ci/lib/wasi.mjs
}

# Installers cannot run side by side, so this comes before any lanes.
need_every_target() {
    need_targets thumbv7em-none-eabihf thumbv6m-none-eabi riscv32imac-unknown-none-elf
    need_qemu_system_arm
    need_neon
    need_big_endian
    need_wasm
}
