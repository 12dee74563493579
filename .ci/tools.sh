# shellcheck shell=bash
# Installs what the checks need. What the system does not hold goes under target/tools/.

tools=$PWD/target/tools
python_tools=$tools/python/bin
wasm_bindgen=$tools/bindgen/bin/wasm-bindgen
wasm_opt=$tools/binaryen/bin/wasm-opt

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
    PATH=$path CARGO_BUILD_TARGET=$target CARGO_TARGET_DIR=target/wasm cargo "$@"
}

# Its version must be that of the crate.
need_wasm_bindgen() {
    local version
    version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
    [ "$("$wasm_bindgen" --version 2>/dev/null)" = "wasm-bindgen $version" ] ||
        cargo install --quiet --debug --root "$tools/bindgen" \
            wasm-bindgen-cli --version "$version" --bin wasm-bindgen
}

need_wasm_opt() {
    [ -x "$wasm_opt" ] || micromamba create --yes --quiet --prefix "$tools/binaryen" \
        --channel conda-forge binaryen=121
}

need_browser_checkers() {
    need_programs chromium firefox-esr node:nodejs npm
    [ -d "$tools/node/node_modules/puppeteer-core" ] || npm install --silent --no-save --prefix "$tools/node" \
        typescript@5.9.3 @biomejs/biome@2.6.11 playwright-core@1.49.1 puppeteer-core@24.43.1
    export NODE_PATH=$tools/node/node_modules
}

# Prints one checksum of everything that the page's engine is built from. A clone has no true file
# times, so this is how a stale engine is known.
page_sources() {
    find Cargo.toml Cargo.lock .ci/build-page src/lib.rs src/engine src/browser \
        -type f -not -path 'src/browser/web/*' | LC_ALL=C sort | xargs sha256sum | sha256sum
}
