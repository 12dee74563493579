//! Small map files in the games' formats.

pub type Quad = [[f32; 3]; 4];

/// Makes an upright pane along X, with its vertices in the zigzag order that exporters write.
pub fn quad(width: f32, height: f32) -> Quad {
    [(-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5), (0.5, 0.5)].map(|(x, z)| [x * width, 0.0, z * height])
}

fn record(code: &str, name: &str, body: &[u8]) -> Vec<u8> {
    let mut head = [name.as_bytes(), b"\0junk"].concat();
    head.resize(64, 0);
    [code.as_bytes(), &((head.len() + body.len()) as u32).to_le_bytes(), &head, body].concat()
}

pub fn coll(name: &str, quad: Quad, faces: u32) -> Vec<u8> {
    let mut body = [&1_u32.to_le_bytes()[..], &[0; 20], &[0; 8], &4_u32.to_le_bytes()].concat();
    body.extend(quad.as_flattened().iter().flat_map(|number| number.to_le_bytes()));
    body.extend(faces.to_le_bytes());
    body.extend([1_u32, 2, 3, 0].map(u32::to_le_bytes).concat().repeat(faces as usize));
    record("COLL", name, &body)
}

/// `code` is `COL2` or `COL3`.
pub fn compact(code: &str, name: &str, quad: Quad) -> Vec<u8> {
    let mut body = vec![0; 48];
    (body[4], body[24], body[28]) = (2, 116, 140);
    body.extend(
        quad.as_flattened().iter().flat_map(|number| ((number * 128.0) as i16).to_le_bytes()),
    );
    body.extend([0_u16, 1, 2, 0, 1, 2, 3, 0].map(u16::to_le_bytes).concat());
    record(code, name, &body)
}

/// Returns an IMG archive of `files`, and its directory.
pub fn img(files: &[(&str, Vec<u8>)]) -> (Vec<u8>, Vec<u8>) {
    let mut archive = Vec::new();
    let mut directory = Vec::new();
    for (name, bytes) in files {
        directory.extend(
            [archive.len() / 2048, bytes.len().div_ceil(2048)]
                .map(|sectors| (sectors as u32).to_le_bytes())
                .concat(),
        );
        directory.extend(name.bytes());
        directory.resize(directory.len().next_multiple_of(32), 0);
        archive.extend(bytes);
        archive.resize(archive.len().next_multiple_of(2048), 0);
    }
    (archive, directory)
}
