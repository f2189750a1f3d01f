//! Landmarks that come several at a time, are kept fair, or are made where none is found.

use pcg_core::SeldomSort;
use pcg_data::Problem;

use super::landmarks::{Candidates, free_match};
use super::lane_map::UNREACHED;
use super::spacing::{Prospect, Spacing};
use super::{Finder, LaneMap, LaneStyle};
use crate::author::faults;
use crate::expr::Field;
use crate::pipeline::World;
use crate::records::{Body, FieldValues, Member, Scope, Subject, System, Target};
use crate::tables::{IS_LEAN, Landmark};

/// A place, and the edit that makes it match, if it needs one.
pub(super) type Start = (Target, Option<FieldValues>);

/// The search for one row's places.
pub(super) struct Starts<'a> {
    pub world: &'a World,
    pub name: &'a str,
    pub landmark: &'a Landmark,
}

impl Starts<'_> {
    pub fn find(&self) -> Result<Vec<Start>, Problem> {
        let row = &self.landmark.row;
        // Such a landmark passes over the bodies that its look does not fit.
        if IS_LEAN && row.ensure.as_ref().is_some_and(|edits| edits.contains_key("surface")) {
            let message = "sets `surface`, which a `lean` build of pcg cannot check";
            return Err(self.problem(
                "ensure",
                message.into(),
                "build it with the feature `surfaces` too",
            ));
        }
        if row.apart_jumps.is_some() || row.balance.is_some() {
            self.spaced()
        } else {
            self.first()
        }
    }

    fn count(&self) -> usize {
        self.landmark.row.count.unwrap_or(1) as usize
    }

    fn candidates(&self) -> Result<Candidates<'_>, Problem> {
        Candidates::new(self.world, self.name, &self.landmark.row)
    }

    /// The first systems that match, and then the first that can be made to.
    fn first(&self) -> Result<Vec<Start>, Problem> {
        let (mut finder, mut ids) =
            (Finder::new(self.world, &self.landmark.query), self.candidates()?);
        let found = ids
            .by_ref()
            .filter_map(|id| free_match(self.world, &self.landmark.query, &mut finder, id));
        let mut starts: Vec<Start> =
            found.take(self.count()).map(|target| (target, None)).collect();
        let (mut trial, wanted) = (None, self.count() - starts.len());
        let others =
            ids.seen.iter().filter(|&&id| starts.iter().all(|((taken, _), _)| *taken != id));
        let made: Vec<Start> =
            others.filter_map(|&id| Some(self.ensured(&mut trial, id)?.0)).take(wanted).collect();
        starts.extend(made);
        if starts.len() < self.count() {
            Err(ids.scarcity(self.landmark, starts.len()))
        } else {
            Ok(starts)
        }
    }

    fn spaced(&self) -> Result<Vec<Start>, Problem> {
        let (world, Landmark { row, query, .. }) = (self.world, self.landmark);
        let map = LaneMap::new(world, LaneStyle::default(), f64::INFINITY).map_err(|refusal| {
            let key = if row.apart_jumps.is_some() { "apart_jumps" } else { "balance" };
            let message = format!("needs lanes, and those are for up to {} stars", refusal.limit);
            self.problem(key, message, "lower the star count, or use `near` and `beyond_ly`")
        })?;
        let (mut finder, mut ids) = (Finder::new(world, query), self.candidates()?);
        let tolerance = row.balance.as_ref().map_or(f64::INFINITY, |balance| balance.tolerance);
        let (own_worths, worths) = self.worths(&map);
        let (mut starts, mut prospects, mut unmatched) =
            (vec![None; worths.len()], Vec::new(), Vec::new());
        for (id, at) in ids.by_ref().filter_map(|id| Some((id, map.index(id)?))) {
            match free_match(world, query, &mut finder, id) {
                Some(target) => {
                    starts[at] = Some((target, None));
                    prospects.push(Prospect {
                        at,
                        is_edited: false,
                        worth: worths[at],
                        added: 0.0,
                    });
                }
                None => unmatched.push((id, at)),
            }
        }
        let mut chosen = self.spacing(&map, self.count()).choose(&prospects, tolerance);
        if chosen.is_none() && row.ensure.is_some() {
            let mut trial = None;
            for (id, at) in unmatched {
                let Some((start, worth)) = self.ensured(&mut trial, id) else { continue };
                let added = worth - own_worths[at];
                starts[at] = Some(start);
                prospects.push(Prospect { at, is_edited: true, worth: worths[at] + added, added });
            }
            chosen = self.spacing(&map, self.count()).choose(&prospects, tolerance);
        }
        match chosen {
            Some(chosen) => Ok(chosen.iter().filter_map(|it| starts[it.at].take()).collect()),
            None if prospects.len() < self.count() => {
                Err(ids.scarcity(self.landmark, prospects.len()))
            }
            None => Err(self.explain(&map, &prospects, tolerance)),
        }
    }

    fn spacing<'m>(&self, map: &'m LaneMap, count: usize) -> Spacing<'m> {
        let row = &self.landmark.row;
        let within_jumps = row.balance.as_ref().map_or(0, |balance| balance.within_jumps);
        Spacing::new(map, count, row.apart_jumps.unwrap_or(1), within_jumps)
    }

    /// For each system, what it has of what is balanced, and what all within reach of it have.
    fn worths(&self, map: &LaneMap) -> (Vec<f64>, Vec<f64>) {
        let Some(balance) = &self.landmark.row.balance else {
            return (vec![0.0; map.stars.len()], vec![0.0; map.stars.len()]);
        };
        let own = |&(id, _): &(u64, _)| self.world.system(id).map_or(0.0, |it| self.worth_of(&it));
        let own: Vec<f64> = map.stars.iter().map(own).collect();
        let mut jumps = vec![UNREACHED; own.len()];
        let total = |at: usize| {
            let reached = map.spread(at, balance.within_jumps, &mut jumps);
            reached.iter().for_each(|&at| jumps[at] = UNREACHED);
            reached.into_iter().map(|at| own[at]).sum()
        };
        let totals = (0..own.len()).map(total).collect();
        (own, totals)
    }

    fn worth_of(&self, system: &System<'_>) -> f64 {
        let value =
            |field: &Field, of: Subject<'_>| Some(field.as_number(&of)).filter(|it| it.is_finite());
        match &self.landmark.balanced {
            Some(field) if field.scope() == Scope::Body => {
                system.bodies().filter_map(|body| value(field, Subject::member(system, body))).sum()
            }
            Some(field) => value(field, Subject::system(system)).unwrap_or(0.0),
            None => 0.0,
        }
    }

    /// What in a system matches once it has the edits of `ensure`, and the system's worth then.
    ///
    /// `trial` is a copy of the world to try them in. Nothing that anyone has written is touched.
    fn ensured(&self, trial: &mut Option<World>, id: u64) -> Option<(Start, f64)> {
        let (world, query) = (self.world, &self.landmark.query);
        let table = self.landmark.row.ensure.as_ref()?;
        let is_used = world.overlay.custom(id).is_some()
            || world.overlay.landmarks.values().any(|it| it.0 == id);
        let system = world.system(id).ok().filter(|_| !is_used)?;
        let members = match query.scope() {
            Scope::Body if query.rules_out(&Subject::star(&system.star)) => return None,
            Scope::Body => likeliest_homes(&system),
            _ => vec![Member::Star],
        };
        let trial = trial.get_or_insert_with(|| world.clone());
        members.into_iter().find_map(|member| {
            let edits = FieldValues::new(member, table.clone());
            trial.overlay.change(id, |custom| custom.edits.set(member, edits.clone()));
            let worth = trial.system(id).ok().and_then(|edited| {
                let matches = query.holds(&edited.object(member).ok()?.subject());
                (matches && faults(&edited, world.tables()).is_empty())
                    .then(|| self.worth_of(&edited))
            });
            trial.overlay.change(id, |custom| custom.edits.set(member, FieldValues::default()));
            Some((((id, member), Some(edits)), worth?))
        })
    }

    /// Names the constraint that could not be met, with the most that can.
    fn explain(&self, map: &LaneMap, prospects: &[Prospect], tolerance: f64) -> Problem {
        let (row, count, matches) = (&self.landmark.row, self.count(), prospects.len());
        let fits =
            |count, tolerance| self.spacing(map, count).choose(prospects, tolerance).is_some();
        let more = if row.ensure.is_some() { "add stars" } else { "add stars or an `ensure`" };
        if !fits(count, f64::INFINITY) {
            let most =
                Vec::from_iter(1..count).partition_point(|&fewer| fits(fewer, f64::INFINITY));
            let jumps = row.apart_jumps.unwrap_or(1);
            let message = format!(
                "cannot be met: of {matches} systems that match, {most} were found that are all {jumps} jumps apart, and {count} are needed"
            );
            return self.problem("apart_jumps", message, format!("lower it or `count`, or {more}"));
        }
        let wider =
            [0.05, 0.15, 0.3, 0.6, 1.5].into_iter().find(|&it| it > tolerance && fits(count, it));
        let remedy = wider.map_or("balance another field".to_owned(), |it| {
            format!("raise `tolerance` ({it} can be met)")
        });
        let message = format!(
            "cannot be met: of {matches} systems that match, no {count} far enough apart were found within a `tolerance` of {tolerance}"
        );
        self.problem("balance", message, format!("{remedy}, or {more}"))
    }

    fn problem(&self, key: &str, message: String, remedy: impl Into<String>) -> Problem {
        self.world.tables().problem(&["landmark", self.name, key], message, remedy)
    }
}

/// The bodies that an edit would change least to live on come first.
fn likeliest_homes(system: &System<'_>) -> Vec<Member> {
    let unlikeness = |body: &Body<'_>| {
        let habitability = body.environment.map_or(0.0, |known| known.habitability);
        (body.gaseous, body.member.is_moon(), -(habitability * 1e6) as i64, !body.in_habitable_zone)
    };
    let mut bodies: Vec<&Body<'_>> = system.bodies().collect();
    bodies.seldom_sort_by_key(|body| unlikeness(body));
    bodies.into_iter().map(|body| body.member).collect()
}
