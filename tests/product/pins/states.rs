//! A hash of the state of several scenes of each family, the same on any number of threads.

use sha2::{Digest, Sha256};

use super::check_text;
use crate::support::Sandbox;

const SCENES: &[&str] = &[
    "--strength bullet",
    "--strength tap --seed 2",
    "--seed 3",
    "--strength smash --yaw -28 --seed 4",
    "--strength explosion --pitch 70 --roll 20",
    "--hit 0.2,0.6,tap --hit 0.8,0.5,bullet,0.3 --hit 0.5,0.2,smash,0.45",
    "--strength 450 --width 0.6 --height 0.6 --set pane.shape=ellipse --set pane.sill=0",
    "--strength smash --width 12 --height 7 --set hit.1.shard=40 --set hit.1.time=0.5",
    "--variant tempered",
    "--variant tempered --width 0.3 --height 0.2 --set tempered.fragment_size=0.01 --pitch -25",
    "--variant tempered --set pane.shape=ellipse --hit 0.1,0.5,bullet --hit 0.9,0.5,hit,0.3",
    "--variant laminated --strength bullet",
    "--variant laminated --strength smash --yaw 40",
    "--variant laminated --hit 0.3,0.5,hit --hit 0.6,0.4,smash,0.5 --set laminated.dent=2",
    "--variant gta3 --yaw -35",
    "--variant re3 --strength explosion",
    "--variant vice-city --pitch 15 --strength smash",
    "--variant san-andreas --roll 30 --strength bullet",
    "--variant silentpatch --pitch 15 --set grid.frame_rate=60",
    "--variant exact --set pane.corners=[[0,1,0],[2,0,0],[2,0,1],[0,1,1]]",
];

#[test]
fn states_match_their_hashes_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let mut lines = String::new();
    for scene in SCENES {
        // The middle time lies between two steps of the fall.
        for time in ["hit", "0.53", "end"] {
            let flags = format!("{scene} --at {time}");
            let [alone, shared] =
                [1, 3].map(|jobs| sandbox.run(&format!("inspect --json -j {jobs} {flags}")).stdout);
            assert!(alone == shared, "{flags}");
            let hash = Sha256::digest(alone);
            let short: String = hash[..8].iter().map(|byte| format!("{byte:02x}")).collect();
            lines += &format!("{short} {flags}\n");
        }
    }
    check_text("states.txt", &lines);
}
