# shellcheck shell=bash
# Installing packages and building, for deploy/play, deploy/host, tests/run and .ci/run. It speaks
# on standard error alone, and leaves the working folder as it is. It keeps to bash 3.2, which is
# what macOS has.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

say() {
    printf '%s\n' "$*" >&2
}

fail() {
    say "${0##*/}: $*"
    exit 1
}

# Prints apt, dnf, pacman or brew; or nothing.
package_manager() {
    if [[ $OSTYPE == darwin* ]]; then
        if command -v brew >/dev/null; then echo brew; fi
    elif command -v apt-get >/dev/null; then
        echo apt
    elif command -v dnf >/dev/null; then
        echo dnf
    elif command -v pacman >/dev/null; then
        echo pacman
    fi
}

# packages_of MANAGER GROUP  Prints "PROBE NAME" for each of the group's rows in deploy/packages.
packages_of() {
    local group probe apt dnf pacman brew found=false
    # shellcheck disable=SC2034 # The manager's name picks one of them.
    while read -r group probe apt dnf pacman brew; do
        [[ $group == "$2" ]] || continue
        echo "$probe ${!1}"
        found=true
    done <"$root/deploy/packages"
    $found || fail "deploy/packages has no group called $2"
}

probe_finds() {
    case $1 in
    -) false ;;
    *.pc) pkg-config --exists "${1%.pc}" 2>/dev/null ;;
    *) command -v "$1" >/dev/null ;;
    esac
}

# is_installed MANAGER NAME
is_installed() {
    case $1 in
    apt) [[ $(dpkg-query -W -f '${db:Status-Status}' "$2") == installed* ]] ;;
    dnf) rpm --query --whatprovides "$2" ;;
    pacman) pacman --query "$2" ;;
    brew) [[ -d $(brew --prefix)/opt/$2 ]] ;;
    *) false ;;
    esac >/dev/null 2>&1
}

# install_packages MANAGER NAME...
install_packages() {
    local manager=$1 command options=() run=(env DEBIAN_FRONTEND=noninteractive) advice="As root, run"
    shift
    case $manager in
    apt) command=(apt-get install) options=(-qq -y -o DPkg::Lock::Timeout=120 --no-install-recommends) ;;
    dnf) command=(dnf install) options=(--assumeyes) ;;
    pacman) command=(pacman -S) options=(--needed --noconfirm) ;;
    brew) command=(brew install) options=(--quiet) advice=Run ;;
    esac
    advice="$advice: ${command[*]} $*"
    if ((EUID != 0)) && [[ $manager != brew ]]; then
        command -v sudo >/dev/null || fail "packages are missing, and there is no sudo. $advice"
        run=(sudo "${run[@]}")
    fi
    say "Installing missing packages: $*"
    if [[ $manager == apt ]]; then
        # One broken source among the user's need not stop the others from serving.
        "${run[@]}" apt-get -qq update </dev/null >&2 || true
    fi
    "${run[@]}" "${command[@]}" "${options[@]}" "$@" </dev/null >&2 ||
        fail "the packages could not be installed. $advice"
}

# install_missing GROUP...  Of deploy/packages.
install_missing() {
    local manager group rows probe name missing=()
    manager=$(package_manager)
    for group in "$@"; do
        rows=$(packages_of "${manager:-apt}" "$group") || exit
        while read -r probe name; do
            # With neither a probe nor a manager there is no telling, and the build will show.
            if [[ $name == - || $probe$manager == - || " ${missing[*]:-} " == *" $name "* ]]; then
                continue
            fi
            probe_finds "$probe" || is_installed "$manager" "$name" || missing+=("$name")
        done <<<"$rows"
    done
    ((${#missing[@]})) || return 0

    if [[ $manager ]]; then
        install_packages "$manager" "${missing[@]}"
    elif [[ $OSTYPE == darwin* ]]; then
        fail "libraries are missing; install Homebrew, then run this again"
    else
        fail "install your system's counterparts of these Debian packages, then run this again: ${missing[*]}"
    fi
}

# Prints the address from which apt takes Debian's main archive.
debian_mirror() {
    local mirror
    # shellcheck disable=SC2016 # The field is apt's to expand.
    local ask=(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian')
    mirror=$("${ask[@]}" | sed -n 1p)
    if [[ ! $mirror ]]; then
        apt-get -qq update >&2 || true
        mirror=$("${ask[@]}" | sed -n 1p)
    fi
    [[ $mirror ]] || fail "this machine's apt has no Debian mirror; run this on Debian"
    echo "$mirror"
}

processors() {
    getconf _NPROCESSORS_ONLN 2>/dev/null || getconf NPROCESSORS_ONLN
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
    install_missing client
    build client mischief
}

# prepare_server TARGET
prepare_server() {
    install_missing client server
    build release "$1"
}

# The server with the browser client, where that one's toolchain can be had.
prepare_host() {
    install_missing client server
    if [[ ${MISCHIEF_BROWSER:-} != off ]]; then
        (install_missing browser) ||
            say "Going on without the browser client. MISCHIEF_BROWSER=off skips this attempt."
    fi
    build release mischief-server
}

# prepare_tests [CMAKE_OPTION]...
prepare_tests() {
    install_missing client server browser check tests
    build test all "$@"
}
