//! The fixed pattern that the games cut every segment of a pane into.

use glam::DVec2;

/// Each corner is (along right, along up), and the triangles are in the order of the game's pool.
const TRIANGLES: [[(f64, f64); 3]; 5] = [
    [(0.0, 0.0), (0.0, 1.0), (0.4, 0.5)],
    [(0.0, 1.0), (1.0, 1.0), (0.4, 0.5)],
    [(0.0, 0.0), (0.4, 0.5), (0.7, 0.0)],
    [(0.7, 0.0), (0.4, 0.5), (1.0, 1.0)],
    [(0.7, 0.0), (1.0, 1.0), (1.0, 0.0)],
];

/// Every shard in fractions of the rebuilt pane, row by row from the bottom.
pub fn triangles([across, high]: [u32; 2]) -> impl Iterator<Item = [DVec2; 3]> {
    let steps = DVec2::new(across.into(), high.into());
    let segments = (0..high)
        .flat_map(move |row| (0..across).map(move |column| DVec2::new(column.into(), row.into())));
    segments.flat_map(move |segment| {
        TRIANGLES.map(|triangle| triangle.map(|corner| (segment + DVec2::from(corner)) / steps))
    })
}
