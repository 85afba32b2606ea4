# shellcheck shell=bash
# Installing packages and building, for deploy/play, deploy/host, tests/run and .ci/run. It speaks
# on standard error alone, and leaves the working folder as it is.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Each is PACKAGE=PROBE: Debian's name, and how to find it on another system, as a command or as a
# pkg-config module (NAME.pc).
client_packages=(gcc=cc libc6-dev=cc make=make cmake=cmake pkg-config=pkg-config libuv1-dev=libuv.pc
    libcjson-dev=libcjson.pc libncurses-dev=ncursesw.pc libssl-dev=openssl.pc
    libutf8proc-dev=libutf8proc.pc zlib1g-dev=zlib.pc)
server_packages=(libsqlite3-dev=sqlite3.pc libwebsockets-dev=libwebsockets.pc
    libwebsockets-evlib-uv=libwebsockets.pc)
test_packages=(check=check.pc tmux=tmux ncurses-term=tic chromium=chromium)

say() {
    printf '%s\n' "$*" >&2
}

fail() {
    say "${0##*/}: $*"
    exit 1
}

# Commands and libraries count wherever they came from, unless only the package can tell.
has_package() {
    local package=${1%=*} probe=${1#*=}
    if command -v dpkg-query >/dev/null; then
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] && return
        case $package in libc6-dev | libwebsockets-evlib-uv | ncurses-term | libclang-rt-*) return 1 ;; esac
    fi
    case $probe in
    *.pc) pkg-config --exists "${probe%.pc}" 2>/dev/null ;;
    *) command -v "$probe" >/dev/null ;;
    esac
}

# install_missing PACKAGE=PROBE...
install_missing() {
    local entry missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    for entry in "$@"; do
        has_package "$entry" || missing+=("${entry%=*}")
    done
    ((${#missing[@]})) || return 0

    command -v apt-get >/dev/null ||
        fail "install your system's counterparts of these Debian packages, then run this again: ${missing[*]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null ||
            fail "packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi
    say "Installing missing packages: ${missing[*]}"
    # One broken source among the user's need not stop the others from serving.
    "${apt[@]}" update </dev/null >&2 || true
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >&2 ||
        fail "the packages could not be installed. As root, run: apt-get install ${missing[*]}"
}

processors() {
    getconf _NPROCESSORS_ONLN
}

# build PRESET TARGET [CMAKE_OPTION]...  Shows the compiler's output only if it fails.
build() {
    local preset=$1 target=$2 folder=$root/.build/$1
    shift 2
    mkdir -p "$folder" || fail "cannot build in $root; copy it to a folder that you may write to"
    (
        # Two terminals may start at once.
        if command -v flock >/dev/null; then flock 9; fi
        # CMake refuses the cache of a checkout that has since been moved.
        if ! grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$folder/CMakeCache.txt"; then
            rm -f "$folder/CMakeCache.txt"
            say "Building in $folder. The first time takes a minute or two."
        fi
        cd "$root" || exit
        if ! { cmake --preset "$preset" "$@" &&
            cmake --build "$folder" --target "$target" --parallel "$(processors)"; } \
            </dev/null >"$folder/build.log" 2>&1; then
            tail -n 40 "$folder/build.log" >&2
            fail "the build failed; all of its output is in $folder/build.log"
        fi
    ) 9>"$folder/build.lock"
}

prepare_client() {
    install_missing "${client_packages[@]}"
    build client mischief
}

# prepare_server TARGET
prepare_server() {
    install_missing "${client_packages[@]}" "${server_packages[@]}"
    build release "$1"
}

# prepare_tests [CMAKE_OPTION]...
prepare_tests() {
    install_missing "${client_packages[@]}" "${server_packages[@]}" "${test_packages[@]}"
    build test all "$@"
}
