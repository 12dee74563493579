#!/usr/bin/env bash
# Remakes out/gallery/, which the README and the docs take their pictures from.
set -euo pipefail
cd "$(dirname "$0")"

cargo build --release --locked
cargo run --locked --example make_pictures -- scenes
rm -rf out/gallery
draw() { target/release/glassshatter "${@:2}" --quiet -o "out/gallery/$1"; }

# These pages show each figure under its command, so the commands are read from them.
while read -ra words; do
    draw "${words[-1]}" "${words[@]:1:${#words[@]}-3}"
done < <(grep -h '^glassshatter ' docs/{figures,grid,motion,page,radial}.md)

draw shop-window.gif render scenes/shop-window.toml
draw kinds.png sheet --variant radial,tempered,laminated --at hit,0.6,end --page-width 720
draw '{name}.png' render scenes/{laminated,porthole}.toml --at end --page-width 720
draw tempered.png sheet scenes/tempered.toml --at hit,0.4,0.6 --hide labels --page-width 720
draw hero.gif render scenes/hero.toml --size 640x360 --fps 20
draw phone.png render scenes/phone.toml --at end --size 240x480

du -sh out/gallery
