//! Every reader survives its file being cut short or scribbled on.

use std::fmt::Debug;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::lines::{Flaw, Place};
use super::{col, dat, ide, img, ipl};
use crate::engine::words::text;

fn first_version_record() -> Vec<u8> {
    let mut body = [&b"glassfx1"[..], &[0; 56]].concat();
    body.extend([0_u32, 0, 0, 4].map(u32::to_le_bytes).concat());
    body.extend([0_f32, 0., 0., 1., 0., 0., 1., 0., 1., 0., 0., 1.].map(f32::to_le_bytes).concat());
    body.extend([2_u32, 0, 1, 2, 0, 0, 2, 3, 0].map(u32::to_le_bytes).concat());
    [&b"COLL"[..], &(body.len() as u32).to_le_bytes(), &body].concat()
}

fn later_version_record() -> Vec<u8> {
    let mut record = [&b"COL3"[..], &152_u32.to_le_bytes(), b"glassfx2", &[0; 104]].concat();
    (record[76], record[96], record[100]) = (2, 116, 140);
    record.extend(
        [0_i16, 0, 0, 128, 0, 0, 128, 0, 128, 0, 0, 128, 0, 1, 2, 0, 0, 2, 3, 0]
            .map(i16::to_le_bytes)
            .concat(),
    );
    record
}

fn damaged(original: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![any::<u8>(), Just(0), Just(255), Just(b',')];
    let scribbles = prop::collection::vec((0..original.len(), byte), 0..8);
    (scribbles, prop_oneof![0..original.len(), Just(original.len())]).prop_map(
        move |(scribbles, length)| {
            let mut bytes = original.clone();
            scribbles.into_iter().for_each(|(at, byte)| bytes[at] = byte);
            bytes.truncate(length);
            bytes
        },
    )
}

fn one_line(bytes: &[u8]) -> String {
    text::decode(bytes).text.replace('\n', " ")
}

/// Its first character is spared, so that it stays a line and is no comment.
fn damaged_line(sound: &'static str) -> impl Strategy<Value = String> {
    let (first, rest) = sound.split_at(1);
    damaged(rest.into()).prop_map(move |rest| format!("{first}{}", one_line(&rest)))
}

/// The damaged third line was either read or warned of, and the lines around it were read.
#[track_caller]
fn check_accounted_for<T: PartialEq + Debug>(read: Vec<T>, flaws: &[Flaw], around: [T; 2]) {
    assert_eq!(read.len() + flaws.len(), 3, "{read:?} {flaws:?}");
    assert_eq!([&read[0], &read[read.len() - 1]], around.each_ref());
    assert!(flaws.iter().all(|flaw| flaw.place == Place::Line(3)));
}

#[test]
fn the_undamaged_records_are_sound() {
    let mut flaws = Vec::new();
    let records =
        col::read(&[first_version_record(), later_version_record()].concat(), 0, 0, &mut flaws);
    let shapes: Vec<_> = records
        .into_iter()
        .flat_map(|(_, mesh)| mesh)
        .map(|mesh| (mesh.vertices[2].to_array(), mesh.faces))
        .collect();
    assert_eq!(shapes, [([1.0, 0.0, 1.0], 2); 2]);
    assert!(matches!(&flaws[..], [only] if only.message.contains("COL3")), "{flaws:?}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_col_record_always_comes_with_a_warning(bytes in damaged([first_version_record(), later_version_record()].concat())) {
        let mut flaws = Vec::new();
        let records = col::read(&bytes, 0, 0, &mut flaws);
        prop_assert!(records.iter().filter(|(_, mesh)| mesh.is_none()).count() <= flaws.len());
    }

    #[test]
    fn img_entries_stay_inside_the_archive(bytes in damaged([&[1, 0, 0, 0, 2, 0, 0, 0][..], b"a.col", &[0; 19]].concat().repeat(3)), length in 0..10_000_u64) {
        for img::ArchivedFile { bytes: entry, .. } in img::collision_entries(&bytes, length, &mut Vec::new()) {
            prop_assert!(entry.start <= entry.end && entry.end <= length);
        }
    }

    #[test]
    fn a_damaged_ipl_line_is_a_sound_pose_or_a_warning(line in damaged_line("2, b, 0, 1e3, 2, 3, 1, 1, 1, 0, 0, 0.26, 0.97"), has_interiors: bool) {
        let sound = |id| format!("{id}, a, 1, 2, 3, 1, 1, 1, 0, 0, 0, 1");
        let mut flaws = Vec::new();
        let text = format!("inst\n{}\n{line}\n{}\nend", sound(1), sound(3));
        let instances = ipl::read(&text, has_interiors, &mut flaws).instances;
        prop_assert!(instances.iter().all(|instance| instance.position.is_finite() && instance.rotation.is_normalized()));
        check_accounted_for(instances.iter().map(|instance| instance.id.0).collect(), &flaws, [1, 3]);
    }

    #[test]
    fn a_damaged_ide_line_is_a_model_or_a_warning(line in damaged_line("2, b, t, 2, 50, 90, 512")) {
        let mut flaws = Vec::new();
        let models = ide::read(&format!("objs\n1, a, t, 1, 50, 0\n{line}\n3, c, t, 1, 50, 0\nend"), &mut flaws);
        check_accounted_for(models.iter().map(|model| model.id.0).collect(), &flaws, [1, 3]);
    }

    #[test]
    fn a_damaged_dat_line_is_a_path_or_a_warning(rest in damaged(b"0 B.COL".to_vec())) {
        let mut flaws = Vec::new();
        let files = dat::read(&format!("#\nIDE A.IDE\nCOLFILE {}\nIPL C.IPL", one_line(&rest)), &mut flaws);
        check_accounted_for(files.iter().map(|(_, path)| path.as_str()).collect(), &flaws, ["A.IDE", "C.IPL"]);
    }
}
