# shellcheck shell=bash
# Installs what the checks need. What the system does not hold goes under target/tools/.

tools=$PWD/target/tools
python_tools=$tools/python/bin

# Each is PROGRAM:PACKAGE, or just PROGRAM where its Debian package has that name too.
need_programs() {
    local program missing=() as_root=()
    for program in "$@"; do
        command -v "${program%:*}" >/dev/null || missing+=("${program#*:}")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

need_python_checkers() {
    [ -x "$python_tools/pip" ] || python3 -m venv "$tools/python"
    "$python_tools/pip" install --quiet --disable-pip-version-check ruff==0.17.8 mypy==2.5.0
}

# Runs cargo for wasm32-unknown-unknown, with rustup's target or else conda-forge's toolchain.
cargo_for_wasm() {
    local target=wasm32-unknown-unknown version=1.96.0 path=$PATH
    if [ -d "$tools/rust/bin" ] || ! rustup target add $target >/dev/null 2>&1; then
        [ -d "$tools/rust/bin" ] || micromamba create --yes --quiet --prefix "$tools/rust" \
            --channel conda-forge rust=$version rust-std-$target=$version
        path=$tools/rust/bin:$PATH
    fi
    PATH=$path cargo "$@" --target $target --target-dir target/wasm
}
