//! IPL files: where each model stands.

use glam::{DQuat, DVec3};

use super::lines::{Flaw, ModelId, TextLine, in_sections, numbers};

const OTHER_SECTIONS: [&str; 5] = ["zone", "cull", "pick", "path", "occl"];

/// Position, scale and rotation.
const NUMBERS: usize = 10;
/// San Andreas has an interior, a position, a rotation and a level of detail.
const SAN_ANDREAS_NUMBERS: usize = 9;

#[derive(Debug, Clone)]
pub struct Instance {
    pub line: usize,
    pub id: ModelId,
    pub name: String,
    pub position: DVec3,
    pub rotation: DQuat,
}

#[derive(Debug, Default)]
pub struct Placements {
    pub instances: Vec<Instance>,
    /// Whether any line has Vice City's form.
    pub has_interiors: bool,
    pub san_andreas_lines: usize,
}

/// GTA III knows no interiors: to it a thirteenth field is an extra one, and is ignored.
pub fn read(text: &str, allows_interiors: bool, flaws: &mut Vec<Flaw>) -> Placements {
    let mut found = Placements::default();
    for line in in_sections(text, &["inst"], &OTHER_SECTIONS, flaws) {
        let numbers = numbers(line.fields.get(2..).unwrap_or_default());
        let has_interior = allows_interiors && numbers.len() > NUMBERS;
        found.has_interiors |= has_interior;
        found.san_andreas_lines += usize::from(
            numbers.len() == SAN_ANDREAS_NUMBERS && line.fields.len() == 2 + SAN_ANDREAS_NUMBERS,
        );
        match instance(&line, &numbers[usize::from(has_interior)..]) {
            Some(instance) => found.instances.push(instance),
            None => flaws.push(
                line.flaw("expected id, model, and numbers for position, scale and rotation"),
            ),
        }
    }
    found
}

fn instance(line: &TextLine<'_>, numbers: &[f64]) -> Option<Instance> {
    let &[x, y, z, _, _, _, qx, qy, qz, qw] = numbers.first_chunk::<NUMBERS>()?;
    // The games ignore the scale, and turn by the quaternion's conjugate.
    let turn = |axis| DQuat::from_axis_angle(axis, -2.0 * libm::acos(qw.clamp(-1.0, 1.0)));
    Some(Instance {
        line: line.number,
        id: ModelId(line.fields[0].parse().ok()?),
        name: (*line.fields.get(1)?).into(),
        position: DVec3::new(x, y, z),
        rotation: DVec3::new(qx, qy, qz).try_normalize().map_or(DQuat::IDENTITY, turn).normalize(),
    })
}
