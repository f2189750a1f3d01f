//! Finding each landmark's place, once. It is then known by name.

use pcg_core::SeldomSort;
use pcg_data::{Problem, Problems};

use super::starts::Starts;
use super::{Finder, nearest};
use crate::expr::Query;
use crate::pipeline::World;
use crate::records::{Address, Member, Scope, Subject, Target};
use crate::tables::{Landmark, LandmarkRow, Near};

/// The most systems that are looked at again to explain a failure.
const MOST_SURVEYED: usize = 20_000;

/// Finds the landmarks that the tables declare and that have no place yet.
pub(crate) fn place_landmarks(mut world: World) -> Result<World, Problems> {
    let content = std::sync::Arc::clone(&world.overlay.present.content);
    let mut problems = Problems::new();
    for (name, landmark) in &content.landmarks {
        let names = landmark.row.names(name);
        if world.overlay.landmarks.contains_key(&names[0]) {
            continue;
        }
        let starts = Starts { world: &world, name, landmark }.find()?;
        for (name, (target @ (id, member), edits)) in names.into_iter().zip(starts) {
            if let Some(edits) = edits {
                world.overlay.change(id, |custom| custom.edits.set(member, edits));
            }
            world.overlay.add_landmark(name, target, &mut problems);
        }
    }
    problems.into_result(world)
}

/// The first thing in a system that matches and is not yet a landmark.
pub(super) fn free_match(
    world: &World,
    query: &Query,
    finder: &mut Finder<'_>,
    id: u64,
) -> Option<Target> {
    let is_free = |target: &Target| !world.overlay.landmarks.values().any(|taken| taken == target);
    if query.scope() == Scope::Body {
        finder.bodies(id).map(|(_, body)| (id, body.member)).find(is_free)
    } else {
        Some((id, Member::Star)).filter(|star| finder.matches(id) && is_free(star))
    }
}

/// The systems in which a landmark may be, in the order in which they are tried.
pub(super) struct Candidates<'a> {
    world: &'a World,
    name: &'a str,
    row: &'a LandmarkRow,
    centre_ly: Option<[f64; 3]>,
    limit: u64,
    pending: Box<dyn Iterator<Item = u64> + 'a>,
    /// How many stars the rings about the centre have held, and whether there are more.
    ringed: (u64, bool),
    /// Those that have been given out.
    pub seen: Vec<u64>,
}

impl<'a> Candidates<'a> {
    pub fn new(world: &'a World, name: &'a str, row: &'a LandmarkRow) -> Result<Self, Problem> {
        let limit = row.search.unwrap_or(200_000);
        let centre_ly = row.near.as_ref().map(|near| locate(world, name, near)).transpose()?;
        let by_id = (1..=world.star_count().min(limit)).chain(world.added_ids().iter().copied());
        let pending = Box::new(by_id.take(if centre_ly.is_some() { 0 } else { usize::MAX }));
        Ok(Self {
            world,
            name,
            row,
            centre_ly,
            limit,
            pending,
            ringed: (0, true),
            seen: Vec::new(),
        })
    }

    /// Most searches end among the first few stars, so the rings start small.
    fn next_ring(&mut self) -> Option<()> {
        let ((done, has_more), limit) = (self.ringed, self.limit);
        let wanted = (16 * done).clamp(64.min(limit), limit);
        let mut stars =
            nearest(self.world, self.centre_ly.filter(|_| has_more)?, wanted).unwrap_or_default();
        stars.retain(|star| star.distance_ly <= self.row.within_ly.unwrap_or(f64::INFINITY));
        let (count, beyond_ly) = (stars.len() as u64, self.row.beyond_ly);
        self.ringed = (count, count == wanted && count < limit);
        let ring = stars.into_iter().skip(done as usize);
        self.pending = Box::new(ring.filter(move |it| it.distance_ly >= beyond_ly).map(|it| it.id));
        Some(())
    }

    /// Says why only `found` places were found among all of them.
    pub fn scarcity(&self, landmark: &Landmark, found: usize) -> Problem {
        let is_cut_short = match self.centre_ly {
            Some(_) => self.ringed.0 == self.limit,
            None => self.world.star_count() > self.limit,
        };
        let mut outcome = match found {
            0 => "has no match".to_owned(),
            _ => format!(
                "has {found} of the {} matches that `count` asks for",
                self.row.count.unwrap_or(1)
            ),
        };
        if self.row.ensure.is_some() {
            outcome += ", even with the edits of `ensure`,";
        }
        scarcity(self.world, self.name, &landmark.query, &self.seen, &outcome, is_cut_short)
    }
}

impl Iterator for Candidates<'_> {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        loop {
            if let Some(id) = self.pending.next() {
                self.seen.push(id);
                return Some(id);
            }
            self.next_ring()?;
        }
    }
}

fn locate(world: &World, name: &str, near: &Near) -> Result<[f64; 3], Problem> {
    let id = match near {
        Near::Position(position_ly) => return Ok(*position_ly),
        Near::Star(id) => Ok(*id),
        Near::Address(text) => (text.parse::<Address>().map_err(|error| error.to_string()))
            .and_then(|address| Ok(world.resolve(&address).map_err(|e| e.to_string())?.0)),
    };
    let star = id.and_then(|id| world.star(id).map_err(|error| error.to_string()));
    star.map(|star| star.position_ly).map_err(|error| {
        let (path, remedy) = (["landmark", name, "near"], "give [x, y, z] or an address");
        world.tables().problem(&path, format!("leads nowhere: {error}"), remedy)
    })
}

/// Says why too little among the systems `seen` matched.
fn scarcity(
    world: &World,
    name: &str,
    query: &Query,
    seen: &[u64],
    outcome: &str,
    is_cut_short: bool,
) -> Problem {
    let wider = match is_cut_short {
        true => "raise `search`",
        false => "search more stars (`within_ly`, or the star count)",
    };
    if seen.is_empty() {
        let message =
            "has no match: the scarce condition is the distance, at which there is no star";
        return world.tables().problem(&["landmark", name, "within_ly"], message, wider);
    }
    let conditions = query.conditions();
    // For each condition: how many meet it, and how many fail it alone.
    let (mut tallies, mut total) = (vec![(0u64, 0u64); conditions.len()], 0);
    let mut tally = |subject: Subject<'_>| {
        let met: Vec<bool> = conditions.iter().map(|each| each.holds(&subject)).collect();
        let is_near_miss = met.iter().filter(|&&met| !met).count() == 1;
        for ((meeting, missing), met) in tallies.iter_mut().zip(met) {
            *meeting += u64::from(met);
            *missing += u64::from(!met && is_near_miss);
        }
        total += 1;
    };
    let is_of_bodies = query.scope() == Scope::Body;
    for system in seen.iter().take(MOST_SURVEYED).filter_map(|&id| world.system(id).ok()) {
        match is_of_bodies {
            true => system.bodies().for_each(|body| tally(Subject::member(&system, body))),
            false => tally(Subject::system(&system)),
        }
    }
    let mut ranked: Vec<_> = conditions.iter().zip(tallies).collect();
    ranked.seldom_sort_by_key(|&(_, (meeting, missing))| (meeting, std::cmp::Reverse(missing)));
    let (scarce, things) = (ranked[0].0, if is_of_bodies { "bodies" } else { "stars" });
    let mut message = format!(
        "{outcome} in {} systems; the scarce condition is `{scarce}`. Of {total} {things}:",
        seen.len()
    );
    for (condition, (meeting, missing)) in ranked {
        message += &format!("\n    {meeting} meet `{condition}`, and {missing} fail only that");
    }
    let remedy = format!(
        "loosen `{scarce}`, {wider}, or try another seed; two landmarks never share a place"
    );
    world.tables().problem(&["landmark", name, "when"], message, remedy)
}
