# Shared by the scripts beside it. Source it; it moves to the project's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# packages_of GROUP...: those groups of scripts/packages.txt, one name a line.
packages_of() {
    awk -v groups=" $* " 'NF && index(groups, " " $1 " ") { for (i = 2; i <= NF; ++i) print $i }' scripts/packages.txt
}

# install_packages GROUP...: installs what is missing of those groups of scripts/packages.txt.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not a Debian system, so nothing is installed; scripts/packages.txt lists the needs." >&2
        return
    fi
    local package missing=() as_root=()
    for package in $(packages_of "$@"); do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" -eq 0 ] || as_root=(sudo)
    echo "Installing${as_root[*]:+ with sudo}: ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# build PRESET [TARGET...]
build() {
    local preset=$1
    shift
    cmake --preset "$preset" --log-level=WARNING
    cmake --build --preset "$preset" --parallel "$(nproc)" ${1:+--target} "$@"
}
