#!/usr/bin/env bash
# Remakes out/gallery/, which the README and the docs take their pictures from.
set -euo pipefail
cd "$(dirname "$0")"

cargo build --release --locked
cargo run --locked --example make_slide -- scenes/slide.png
rm -rf out/gallery
draw() { target/release/glassshatter "${@:2}" --quiet -o "out/gallery/$1"; }

draw shop-window.gif render scenes/shop-window.toml

draw '{name}.png' render scenes/{wide-pane,tall-pane,tilted-window,tilted-window-fixed}.toml --at hit --size 960x540
draw yaw-sweep.gif sweep --variant gta3,vice-city --yaw -60:60 --set pane.width=2 --set pane.height=2 --fps 20
draw pitch.png sheet --variant gta3,vice-city,silentpatch --pitch 0,15,30 --at hit
draw stagger.png sheet scenes/wide-pane.toml --strength hit,smash --at hit,0.27,0.34,0.45 --hide inset --size 400x300 \
    --set title="Up to strength 300 the shards leave one by one"

draw strengths.png sheet --strength bullet,tap,hit,smash,explosion --at hit,0.4,0.7,end --size 440x330
draw cracks.png sheet --strength bullet,tap,hit,smash --at hit --set camera.fit=pane --set camera.zoom=0.96 \
    --hide frame,floor,impact,labels --size 640x400
draw smash.gif render scenes/smash.toml --size 960x540
draw close-up.png render scenes/close-up.toml --at 0.225 --size 960x540
draw '{name}.png' render scenes/{bullet,two-bullets,bonds,laminated,porthole}.toml --at end --size 960x540

draw kinds.png sheet --variant radial,tempered,laminated --at hit,0.6,end
draw tempered.png sheet scenes/tempered.toml --at hit,0.4,0.6 --hide labels
draw slide.gif render scenes/slide.toml --size 640x360 --set output.loop=true

du -sh out/gallery
