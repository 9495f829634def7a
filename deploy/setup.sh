# shellcheck shell=bash
# Set-up shared by the project's scripts, which source it. It writes only to standard error.

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# is_present ENTRY succeeds if that entry of packages.txt needs no installing.
is_present() {
    if [[ $1 == *:* ]]; then
        command -v "${1%:*}" >/dev/null
    else
        dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null |
            grep -x installed >/dev/null
    fi
}

# install_packages GROUP... installs what is missing of those groups in packages.txt.
install_packages() {
    local group packages package missing=() as_root=()
    while read -r group packages; do
        [[ -n $group && " $* " == *" $group "* ]] || continue
        for package in $packages; do
            is_present "$package" || missing+=("${package#*:}")
        done
    done <"$project/deploy/packages.txt"
    ((${#missing[@]} > 0)) || return 0

    echo "Installing ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends "${missing[@]}"
} >&2

# build FOLDER [CMAKE_ARGUMENT...] builds the project in that folder of the checkout.
build() {
    local folder=$project/$1
    shift
    CMAKE_GENERATOR=Ninja cmake -S "$project" -B "$folder" --log-level=WARNING "$@"
    cmake --build "$folder" --parallel "$(nproc)"
} >&2
