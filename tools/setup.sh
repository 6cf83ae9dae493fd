# shellcheck shell=bash
# What the scripts share: installing missing packages, and building. Source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${MOODFLOCK_BUILD:-$root/build}
jobs=$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
python=${PYTHON:-/usr/bin/python3} # the one that sees the system's packages
export python

say() {
    echo "$(basename "$0"): $*" >&2
}

# Installs those of the named Debian packages that are missing, after saying so.
need_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        return 0 # the build then names whatever is missing
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0

    say "installing missing packages with apt: ${missing[*]}"
    if [ "$(id -u)" -ne 0 ]; then
        if ! command -v sudo >/dev/null; then
            say "that needs root. As root, run: apt-get install ${missing[*]}"
            exit 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq >&2 </dev/null || say "the package lists may be out of date"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# The packages that the programs need, and any more that are named.
need_build_packages() {
    need_packages gcc libc6-dev make cmake libjansson-dev libsvm-dev libfann-dev libcsv-dev \
        libmagic-dev libpopt-dev libexpat1-dev zlib1g-dev libzstd-dev libsdl2-dev libsdl2-ttf-dev \
        libfontconfig-dev libpng-dev libgif-dev libstb-dev fonts-dejavu-core "$@"
}

need_test_packages() {
    need_build_packages libcmocka-dev libsvm-tools xvfb xdotool x11-xkb-utils locales parallel \
        python3-pandas python3-matplotlib python3-jsonschema "$@"
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    if ! output=$("$@" 2>&1 </dev/null); then
        echo "$output" >&2
        say "this failed: $*"
        say "the README lists the packages that are needed"
        exit 1
    fi
}

# The arguments are options for CMake.
configure() {
    quietly cmake -S "$root" -B "$build" "$@"
}

# Builds the named targets.
compile() {
    [ -e "$build/bin/moodflock-train" ] || say "building in $build"
    quietly cmake --build "$build" --parallel "$jobs" --target "$@"
}
