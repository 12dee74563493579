//! The first half of a hit: the glass cracks, and nothing moves yet.

use super::aim::Target;
use super::blow::Blow;
use super::cracking::blast::BlastPattern;
use super::cracking::cutter::PendingCrack;
use super::cracking::obstacles::{Barrier, Obstacles};
use super::cracking::star::Star;
use super::cracking::{annealed, collar, laminated, tempered};
use super::shard::RadialShard;
use super::state::State;
use crate::engine::geometry::{Bounds, PanePoint, polygon};
use crate::engine::scene::Glass;
use crate::engine::sim::bend::Bend;
use crate::engine::sim::random::Purpose;
use crate::engine::sim::scale::{Area, Length};
use crate::engine::units::{Seconds, ShardId};

/// A smaller piece gives way along its edges, and does not crack again. Laminated glass stays to be
/// hit many times, and stops sooner.
const SMALLEST_TO_CRACK: Area = Area(4e-4);
const SMALLEST_LAMINATED: Area = Area(2e-3);
/// With this many shards near the impact, laminated glass gives way along its old cracks. Near is
/// within one radius, whatever the blow, so a harder one never cracks less.
const CRAZED_SHARDS: f64 = 5000.0;
const CRAZED_RADIUS: Length = Length(0.48);
/// Its interlayer lets it bend on after it has cracked, so a blast makes this many times as many
/// pieces.
const LAMINATED_FINENESS: f64 = 9.0;
/// The share of a laminated pane that bullets can knock out of it.
const MOST_SPALL: f64 = 0.02;
/// A shard within this many radii of a bullet's hole is part of it.
const PLUG_REACH: f64 = 1.75;
/// The wavelength of tempered glass's ripple, over the size of its fragments.
const RIPPLE_WAVELENGTH: f64 = 1.3;
/// The fragment size, in metres, whose cracks have details as large as a blow's on the default
/// pane.
const FULL_DETAIL_FRAGMENT: f64 = 0.085;
/// The radius of the crushed glass, next to ordinary glass's. An interlayer keeps all the crumbs.
const TEMPERED_COLLAR: f64 = 0.8;
const LAMINATED_COLLAR: f64 = 1.7;

/// Cracks the glass in the frame.
pub fn crack_pane(state: &mut State, target: Target, blow: &Blow) {
    let settings = state.settings();
    let centre = target.centre;
    let size = settings.fragment_size;
    let time = settings.radial.crack_time;
    let is_tempered = state.glass() == Glass::Tempered;
    if target.shard == ShardId::WHOLE_PANE {
        let ripple = is_tempered.then_some(RIPPLE_WAVELENGTH * size.0);
        let mut random = state.random(target.shard, Purpose::Bend);
        state.set_bend(Bend::new(&settings.pane, blow.scale, centre, ripple, &mut random));
    }
    let detail_size = if is_tempered { size.0 / FULL_DETAIL_FRAGMENT } else { blow.scale.size() };
    state.begin_cracks(centre, detail_size, time);
    let children = match state.glass() {
        Glass::Annealed if blow.is_blast => cut_all_over(state, target, blow, 1.0),
        Glass::Laminated if blow.is_blast => cut_all_over(state, target, blow, LAMINATED_FINENESS),
        Glass::Annealed => cut_stars(state, target, &[annealed::star(blow)]),
        Glass::Laminated => {
            let radius = state.scale().of(CRAZED_RADIUS);
            let near =
                state.index().in_frame().filter(|&id| comes_within(state, id, centre, radius));
            let crazing = near.count() as f64 / CRAZED_SHARDS;
            cut_stars(state, target, &laminated::stars(blow, crazing))
        }
        Glass::Tempered if target.shard != ShardId::WHOLE_PANE => Vec::new(),
        Glass::Tempered => {
            let mut random = state.random(target.shard, Purpose::Pattern);
            state.cut(&[target.shard], |tile, cutter| {
                tempered::cut(tile, centre, size, cutter, &mut random)
            })
        }
    };
    tilt_facets(state, &children);
    if !blow.is_blast {
        crush(state, target, blow);
    }
}

/// Cracks a loose shard right through. Returns its pieces.
pub fn crack_loose(
    state: &mut State,
    Target { shard: id, centre, .. }: Target,
    blow: &Blow,
) -> Vec<ShardId> {
    if state.glass() == Glass::Tempered || !is_large(state, id, SMALLEST_TO_CRACK) {
        return Vec::new();
    }
    let star = Star { runs: f64::MAX..f64::MAX, ..annealed::star(blow) };
    let obstacles = Obstacles::within(state.shard(id).tile.points());
    let cracks = star.grow(centre, obstacles, &mut state.random(id, Purpose::Pattern));
    let mut cracks = Vec::from_iter(cracks.into_iter().map(PendingCrack::from));
    state.begin_cracks(centre, blow.scale.size(), Seconds(0.0));
    state.cut(&[id], |tile, cutter| cutter.partition(tile, &mut cracks))
}

fn comes_within(state: &State, id: ShardId, centre: PanePoint, radius: f64) -> bool {
    if state.index().bounds[id.index()].distance_to(centre) >= radius {
        return false;
    }
    let points = state.shard(id).tile.points();
    polygon::distance_to_edge(points, centre) < radius || polygon::contains(points, centre)
}

fn is_large(state: &State, id: ShardId, smallest: Area) -> bool {
    state.index().areas[id.index()] >= state.scale().of(smallest)
}

/// Whether cracks or the frame go all round it.
fn is_whole_piece(state: &State, shard: &RadialShard) -> bool {
    shard.tile.edges().all(|edge| state.fracture().unbroken_length(&edge) == 0.0)
}

/// Cuts all the glass that is left with a blast's pattern.
fn cut_all_over(state: &mut State, target: Target, blow: &Blow, fineness: f64) -> Vec<ShardId> {
    let mut random = state.random(target.shard, Purpose::Pattern);
    let outline = &state.settings().pane.outline;
    let mut pattern = BlastPattern::new(outline, target.centre, blow, fineness, &mut random);
    let solid = Vec::from_iter(state.index().solid());
    state.cut(&solid, |tile, cutter| pattern.cut(tile, cutter, &mut random))
}

/// Grows `stars` and cuts the glass along them. Each is in a ply of its own, and so passes through
/// the others.
fn cut_stars(state: &mut State, target: Target, stars: &[Star]) -> Vec<ShardId> {
    // A fork may outrun its ray, and a ring stand out beyond that.
    let Some(reach) = stars.iter().map(|star| 2.0 * star.runs.end).reduce(f64::max) else {
        return Vec::new();
    };
    let obstacles = old_cracks(state, target.centre, reach);
    let mut random = state.random(target.shard, Purpose::Pattern);
    let mut cracks = Vec::new();
    for star in stars {
        cracks.extend(star.grow(target.centre, obstacles.clone(), &mut random));
    }
    let cracked = Bounds::around(&Vec::from_iter(cracks.iter().flat_map(|crack| crack.ends())));
    let is_reached = |&id: &ShardId| {
        let is_spared = state.glass() == Glass::Laminated && id != target.shard;
        let smallest = if is_spared { SMALLEST_LAMINATED } else { SMALLEST_TO_CRACK };
        state.index().bounds[id.index()].overlaps(cracked)
            && (is_large(state, id, smallest) || !is_whole_piece(state, state.shard(id)))
    };
    let reached = Vec::from_iter(state.index().solid().filter(is_reached));
    let mut cracks = Vec::from_iter(cracks.into_iter().map(PendingCrack::from));
    state.cut(&reached, |tile, cutter| cutter.partition(tile, &mut cracks))
}

/// The cracks so far within `reach`, and the edges along which unbroken glass has torn away.
fn old_cracks(state: &State, centre: PanePoint, reach: f64) -> Obstacles {
    let mut obstacles = Obstacles::within(&state.settings().pane.outline);
    let fracture = state.fracture();
    for crack in &fracture.cracks {
        if polygon::nearest_on(crack.ends().into(), centre).distance(centre) < reach {
            obstacles.add_old(crack);
        }
    }
    let is_solid = |id| state.index().is_solid(id);
    for seam in fracture.seams.iter().filter(|seam| seam.is_unbroken) {
        if seam.other.is_some_and(|other| is_solid(other) != is_solid(seam.shard)) {
            obstacles.add([seam.edge.from, seam.edge.to], Barrier::OldCrack);
        }
    }
    obstacles
}

/// A piece with cracks all round it settles a little askew, and now and then catches the light.
fn tilt_facets(state: &mut State, children: &[ShardId]) {
    let noise = state.random(ShardId::WHOLE_PANE, Purpose::Collar).noise();
    for &id in children {
        if is_whole_piece(state, state.shard(id)) {
            let fracture = state.fracture();
            let now = state.now();
            let closings = state.shard(id).tile.edges().map(|edge| fracture.opening_time(&edge));
            let settles_at = closings.fold(now, Seconds::max);
            state.set_facet(id, noise.keyed(id.0.into()).value(), settles_at);
        }
    }
}

/// Frosts the collar of crushed glass, and makes plugs of the shards in a bullet's hole.
fn crush(state: &mut State, Target { shard: struck, centre, .. }: Target, blow: &Blow) {
    let radius = blow.effect.collar
        * match state.glass() {
            Glass::Annealed => 1.0,
            Glass::Tempered => TEMPERED_COLLAR,
            Glass::Laminated => LAMINATED_COLLAR,
        };
    let hole = blow.hole.unwrap_or(0.0);
    let bullet_hole = blow.hole.map(|radius| collar::Hole { radius, entry: blow.from });
    let frost =
        collar::frost(centre, radius, bullet_hole, &mut state.random(struck, Purpose::Collar));
    let farthest = |points: &[PanePoint]| {
        points.iter().map(|point| point.distance(centre)).fold(0.0, f64::max)
    };
    let reach = frost.iter().map(|mark| farthest(&mark.points)).fold(0.0, f64::max);
    let index = state.index();
    let near = Vec::from_iter(
        index.in_frame().filter(|&id| id == struck || comes_within(state, id, centre, reach)),
    );
    // This is the area that may yet be shot out.
    let mut spare: f64 = index.solid().map(|id| index.areas[id.index()]).sum();
    if state.glass() == Glass::Laminated {
        spare -= (1.0 - MOST_SPALL) * state.settings().pane.area();
    }
    for id in near {
        let face = &state.shard(id).face;
        let area = face.area;
        let farthest = farthest(&face.outline);
        // A piece too small to crack goes whole.
        let is_shot_out = hole > 0.0 && id == struck && id != ShardId::WHOLE_PANE;
        if (is_shot_out || farthest < PLUG_REACH * hole) && area <= spare {
            spare -= area;
            state.make_plug(id);
        } else {
            state.add_frost(id, &frost);
        }
    }
}
