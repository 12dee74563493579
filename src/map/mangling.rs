//! Every reader survives its file being cut short or scribbled on.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{col, dat, ide, img, ipl};
use crate::text;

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

fn mangled(original: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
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

#[test]
fn the_unmangled_records_are_sound() {
    let mut flaws = Vec::new();
    let records =
        col::read(&[first_version_record(), later_version_record()].concat(), 0, &mut flaws);
    let shapes: Vec<_> = records
        .into_iter()
        .flat_map(|(_, mesh)| mesh)
        .map(|mesh| (mesh.vertices[2].to_array(), mesh.faces))
        .collect();
    assert_eq!((shapes, flaws), (vec![([1.0, 0.0, 1.0], 2); 2], vec![]));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_col_record_always_comes_with_a_warning(bytes in mangled([first_version_record(), later_version_record()].concat())) {
        let mut flaws = Vec::new();
        let records = col::read(&bytes, 0, &mut flaws);
        prop_assert!(records.iter().filter(|(_, mesh)| mesh.is_none()).count() <= flaws.len());
    }

    #[test]
    fn img_entries_stay_inside_the_archive(bytes in mangled([&[1, 0, 0, 0, 2, 0, 0, 0][..], b"a.col", &[0; 19]].concat().repeat(3)), length in 0..10_000_u64) {
        for entry in img::collision_entries(&bytes, length, &mut Vec::new()) {
            prop_assert!(entry.start <= entry.end && entry.end <= length);
        }
    }

    #[test]
    fn ipl_lines_give_a_sound_pose_or_none(bytes in mangled(b"inst\n1, a, 0, 1e3, 2, 3, 1, 1, 1, 0, 0, 0.26, 0.97\n2, b, 1, 2, 3, 1, 1, 1, 0, 0, 0, 1\nend\n".to_vec()), has_interiors: bool) {
        for instance in ipl::read(&text::decode(&bytes), has_interiors, &mut Vec::new()).instances {
            prop_assert!(instance.position.is_finite() && instance.rotation.is_normalized());
        }
    }

    #[test]
    fn ide_lines_give_a_named_model_or_none(bytes in mangled(b"objs\n1, a, t, 2, 50, 90, 512\nend\ntobj\n2, b, t, 1, 50, 0, 6, 20\nend\n".to_vec())) {
        prop_assert!(ide::read(&text::decode(&bytes), &mut Vec::new()).iter().all(|model| !model.name.is_empty()));
    }

    #[test]
    fn dat_lines_give_a_path_or_none(bytes in mangled(b"IDE DATA\\A.IDE\nCOLFILE 0 B.COL\nIPL C.IPL\nEXIT\n".to_vec())) {
        prop_assert!(dat::read(&text::decode(&bytes), &mut Vec::new()).iter().all(|(_, path)| !path.is_empty()));
    }
}
