//! An authored star's planets, or an authored planet's moons: each is drawn until it suits.

use pcg_astro::planet::gravity_m_s2;
use pcg_core::{Draw, Interval, Label, Seed, SeldomSort, math};
use pcg_data::Problem;

use super::room::{Room, Track};
use super::wishes::{OUTCOMES, has_density, has_wishes, misfit_of_radius};
use super::{BodyChoice, Fitter, Misfit};
use crate::generate::Parents;
use crate::records::{Body, FieldValues, Key, Member};

const TRIAL: Label = Label::new("trial");

/// How often a body is drawn: if it has wishes, if only its orbit is open, and otherwise.
const WISHFUL_TRIALS: u64 = 400;
const OPEN_TRIALS: u64 = 80;
const PLACED_TRIALS: u64 = 24;
/// A moon's are repeated for each trial of its planet.
const MOON_TRIALS: u64 = 100;
/// After this many a body is made round, and light enough for its neighbours.
const UNAIDED_TRIALS: u64 = 8;
/// The search for a wishful body's orbit widens by a factor of e in this many.
const TRIALS_TO_SPREAD: f64 = 70.0;
/// The room that a wishful body leaves for each blank one beside it, as a ratio of orbits.
const RESERVED_STEP: f64 = 1.2;
/// A value is forced once at most, and there are fewer than this.
const MOST_FORCED: usize = 12;
/// A body that cannot last counts for more than any wish.
const OBSTACLE: usize = 100;
/// And one that breaks its blueprint for more than the other wishes.
pub(super) const BROKEN: usize = 10;

type Choices = Vec<(Member, BodyChoice)>;

/// A listed body, among those that share its host.
struct Seat<'a> {
    member: Member,
    /// How many moons are listed for it.
    moons: u32,
    given_au: Option<f64>,
    /// The nearest settled bodies inward and outward.
    neighbours: [Option<Track>; 2],
    /// How many bodies are still to go between it and each of these.
    blanks: [usize; 2],
    /// Whether one of those outward has wishes, and so may want the same orbits.
    has_rival: bool,
    room: &'a Room,
}

struct Trial<'w> {
    body: Body<'w>,
    choice: BodyChoice,
    moons: Choices,
    misfit: Misfit,
}

impl<'w> Fitter<'w> {
    /// Settles the bodies with given orbits, then those with wishes, and then the rest between them.
    pub(super) fn fit_bodies(
        &mut self,
        parent: Member,
        listed: &[Option<u32>],
        parents: &Parents<'_, 'w>,
    ) -> (Choices, Misfit) {
        let member = |at: usize| parent.satellite(at as u32 + 1);
        let given_au: Vec<Option<f64>> =
            (0..listed.len()).map(|at| self.given_axis_au(member(at), parents)).collect();
        let track = |(at, au): (usize, &Option<f64>)| {
            let [eccentricity, mass_kg] =
                [Key::Eccentricity, Key::Mass].map(|key| self.given(member(at)).number(key));
            Some(Track { axis_au: (*au)?, eccentricity: eccentricity.unwrap_or(0.0), mass_kg })
        };
        let mut tracks: Vec<Option<Track>> = given_au.iter().enumerate().map(track).collect();
        let is_wishful: Vec<bool> = (0..listed.len())
            .map(|at| self.wisher(member(at), listed[at].unwrap_or(0)).is_some())
            .collect();
        let mut order: Vec<usize> = (0..listed.len()).collect();
        order.seldom_sort_by_key(|&at| (given_au[at].is_none(), !is_wishful[at]));

        let (mut choices, mut misfit) = (Choices::new(), Misfit::default());
        for at in order {
            let inward = (0..at).rev().find(|&other| tracks[other].is_some());
            let outward = (at + 1..listed.len()).find(|&other| tracks[other].is_some());
            let neighbours = [inward, outward].map(|other| tracks[other?]);
            let near_au = given_au[at].or(neighbours[0].or(neighbours[1]).map(|it| it.axis_au));
            let Some(room) =
                self.room(parent, parents, near_au.unwrap_or(self.model.close_pair_au()))
            else {
                continue;
            };
            let beyond = at + 1..outward.unwrap_or(listed.len());
            let seat = Seat {
                member: member(at),
                moons: listed[at].unwrap_or(0),
                given_au: given_au[at],
                neighbours,
                blanks: [at - inward.map_or(0, |other| other + 1), beyond.len()],
                has_rival: is_wishful[beyond].contains(&true),
                room: &room,
            };
            // Once the system is impossible, the rest of it is not worth a search.
            let best = self.best_trial(&seat, parents, misfit.refusal.is_some());
            tracks[at] = Some(Track::of(&best.body));
            choices.push((seat.member, best.choice));
            choices.extend(best.moons);
            misfit.add(best.misfit);
        }
        (choices, misfit)
    }

    /// The member itself if it has wishes, or else the first of its moons that has.
    fn wisher(&self, member: Member, moons: u32) -> Option<Member> {
        let mut members = std::iter::once(member).chain((1..=moons).map(|it| member.satellite(it)));
        members.find(|&each| has_wishes(self.given(each)))
    }

    fn best_trial(
        &mut self,
        seat: &Seat<'_>,
        parents: &Parents<'_, 'w>,
        is_lost: bool,
    ) -> Trial<'w> {
        let given = self.given(seat.member);
        let has_own_air = given.has(Key::Air) || given.has(Key::Pressure);
        let trials = match (self.wisher(seat.member, seat.moons), seat.given_au) {
            _ if is_lost => 1,
            (None, Some(_)) => PLACED_TRIALS,
            (Some(_), Some(_)) if has_own_air && given.has(Key::Mass) => PLACED_TRIALS,
            _ if parents.planet.is_some() => MOON_TRIALS,
            (None, None) => OPEN_TRIALS,
            (Some(_), _) => WISHFUL_TRIALS,
        };
        let mut best = self.trial(seat, parents, 0, None);
        for turn in 1..trials {
            if best.misfit.is_none() || self.trials_left == 0 {
                break;
            }
            let next = self.trial(seat, parents, turn, Some(&best.misfit));
            if next.misfit.rank() < best.misfit.rank() {
                best = next;
            }
        }
        for _ in 0..MOST_FORCED {
            match self.to_force(&best.body) {
                Ok(Some((key, value))) => {
                    best.choice.forced.set(key, value.clone());
                    best.choice.values.set(key, value);
                    best.body =
                        self.build(seat.member, best.choice.seed, &best.choice.values, parents);
                }
                outcome => {
                    best.misfit.refusal = best.misfit.refusal.or(outcome.err());
                    break;
                }
            }
        }
        best
    }

    /// Draws a body, and its moons too unless it is already no better than the one `to_beat`.
    fn trial(
        &mut self,
        seat: &Seat<'_>,
        parents: &Parents<'_, 'w>,
        turn: u64,
        to_beat: Option<&Misfit>,
    ) -> Trial<'w> {
        self.trials_left = self.trials_left.saturating_sub(1);
        let (member, given) = (seat.member, self.given(seat.member));
        let first = parents.planet.map_or_else(
            || self.seed_for(parents.star, member),
            |it| it.seed.child(&*member.to_string()),
        );
        let seed = if turn == 0 { first } else { first.derive(TRIAL, turn) };
        let (axis_au, step) = self.orbit_for(seat, parents, turn, seed);
        let mut values = given.clone();
        values.set(Key::Axis, axis_au.into());
        let mut body = self.build(member, seed, &values, parents);
        if let Some(gravity) = given.number(Key::Gravity).filter(|_| !given.has(Key::Mass)) {
            // A solid body's gravity goes about as the root of its mass.
            let lack = gravity / gravity_m_s2(body.mass_kg, body.radius_km);
            let mass_kg = (body.mass_kg * lack * lack).clamp(1.0, seat.room.mass_kg);
            values.set(Key::Mass, mass_kg.into());
            values.set(Key::Radius, (gravity_m_s2(mass_kg, 1.0) / gravity).sqrt().into());
            body = self.build(member, seed, &values, parents);
        }

        // The stars that it circles depend on how far out it is.
        let own_room = self.room(member.parent().unwrap_or(member), parents, axis_au);
        let room = own_room.as_ref().unwrap_or(seat.room);
        let promised = |side: usize, factor: f64| {
            let blank = Track { axis_au: axis_au * factor, eccentricity: 0.0, mass_kg: None };
            Some(blank).filter(|_| seat.blanks[side] > 0).or(seat.neighbours[side])
        };
        let obstacle = |body: &Body<'_>| {
            let is_open = seat.given_au.is_none() && !given.has(Key::Mass) && !has_wishes(given);
            let crowding = || room.obstacle(body, [promised(0, 1.0 / step), promised(1, step)]);
            room.obstacle(body, seat.neighbours).or_else(|| is_open.then(crowding)?)
        };
        if turn >= UNAIDED_TRIALS && obstacle(&body).is_some() {
            if !given.has(Key::Eccentricity) {
                values.set(Key::Eccentricity, 0.0.into());
            }
            let heaviest_kg = room.heaviest_kg(step) * seed.child(TRIAL).stream().unit();
            if !values.has(Key::Mass)
                && !values.has(Key::Radius)
                && (1.0..body.mass_kg).contains(&heaviest_kg)
            {
                values.set(Key::Mass, heaviest_kg.into());
            }
            body = self.build(member, seed, &values, parents);
        }

        let mut misfit =
            Misfit { wishes: BROKEN * self.broken_conditions(&body).len(), refusal: None };
        if let Some(reason) = obstacle(&body) {
            misfit.wishes += OBSTACLE;
            // An orbit that is given is its author's choice.
            let lasting = room.obstacle(&body, seat.neighbours).filter(|_| seat.given_au.is_none());
            misfit.refusal = lasting.map(|_| {
                let message = format!("no orbit was found for {}: {reason}", body.address());
                Problem::new(message, "list fewer or lighter bodies, leave them more room, or give its `semi_major_axis_au`")
            });
        }
        if has_wishes(given) {
            let has_outcomes = OUTCOMES.iter().any(|&key| given.has(key));
            let bare =
                has_outcomes.then(|| self.build(member, seed, &values.without(&OUTCOMES), parents));
            misfit.wishes += self.unmet_wishes(&body, bare.as_ref().unwrap_or(&body), &room.host);
        }
        let aim = self.aim_au(member, &room.host).filter(|_| misfit.wishes >= BROKEN);
        if let Some(aim) = aim.filter(|aim| parents.planet.is_none() && aim.min.is_finite()) {
            // Of those that must be forced, the nearest to its aim needs it least.
            let miss = math::ln(axis_au / aim.clamp(axis_au)).abs();
            misfit.wishes += ((BROKEN as f64 * miss) as usize).min(OBSTACLE / 2);
        }
        if has_density(&values) {
            let natural = self.build(member, seed, &values.without(&[Key::Radius]), parents);
            misfit.wishes += misfit_of_radius(&body, &natural);
        }
        let mut moons = Choices::new();
        if seat.moons > 0 && to_beat.is_none_or(|best| misfit.rank() < best.rank()) {
            let parents = Parents { planet: Some(&body), ..*parents };
            let (choices, more) =
                self.fit_bodies(member, &vec![None; seat.moons as usize], &parents);
            moons = choices;
            misfit.add(more);
        }
        Trial {
            body,
            choice: BodyChoice { seed, values, forced: FieldValues::default() },
            moons,
            misfit,
        }
    }

    fn build(
        &self,
        member: Member,
        seed: Seed,
        values: &FieldValues,
        parents: &Parents<'_, 'w>,
    ) -> Body<'w> {
        let mut body = Body::blank(parents.star.source);
        (body.star_id, body.member, body.seed) = (parents.star.id, member, seed);
        self.content.generator.revise_body(&mut body, values, parents);
        body
    }

    /// The size of orbit to try, and the ratio that it leaves between neighbouring orbits.
    fn orbit_for(
        &self,
        seat: &Seat<'_>,
        parents: &Parents<'_, 'w>,
        turn: u64,
        seed: Seed,
    ) -> (f64, f64) {
        let (Seat { room, neighbours: [inner, outer], blanks: [before, after], .. }, spacing) =
            (seat, self.content.authoring.spacing);
        if let Some(au) = seat.given_au {
            let ratios =
                [inner.map(|it| au / it.span_au().max), outer.map(|it| it.span_au().min / au)];
            return (au, ratios.into_iter().flatten().fold(spacing, f64::min));
        }
        let most_au = outer.map_or(room.usual_au.max, |it| it.span_au().min);
        // A given orbit may lie inside the rings, or nearer than any that would be drawn.
        let floor_au =
            if room.usual_au.min < most_au { room.usual_au.min } else { room.stable_au.min };
        let least_au = inner.map_or(floor_au, |it| it.span_au().max.max(floor_au));
        let window = Interval::new(least_au, most_au.max(least_au));
        let (before, after, draw) = (*before as f64, *after as f64, seed.stream().unit());
        let even = math::pow(window.max / window.min, 1.0 / (before + after + 2.0));
        let step = if inner.is_some() && outer.is_some() { even } else { even.min(spacing) };
        let leaving = |step: f64| {
            Interval::new(
                window.min * math::pow(step, before + 1.0),
                window.max / math::pow(step, after + 1.0),
            )
        };
        let start_au = if inner.is_some() { 0.0 } else { room.first_au * math::pow(step, before) };
        let usual_au = leaving(step).clamp(start_au);

        let wisher = self.wisher(seat.member, seat.moons).filter(|_| parents.planet.is_none());
        let Some(wisher) = wisher else {
            // Each trial may stray farther, to get past a belt or a ring.
            let reach = if turn == 0 { 0.0 } else { 0.3 + (turn * turn) as f64 / 400.0 };
            return (window.clamp(usual_au * math::pow(step, reach * (2.0 * draw - 1.0))), step);
        };
        let step = even.min(RESERVED_STEP);
        let (open, aim) = (leaving(step), self.aim_au(wisher, &room.host));
        // Only a neighbour needs that room, so with none it may go to the edge of what is stable.
        let least_au = if inner.is_some() { open.min } else { open.min / step };
        let open = Interval::new(least_au.min(open.max), open.max);
        if turn < UNAIDED_TRIALS && !seat.has_rival && aim.is_none_or(|aim| aim.contains(usual_au))
        {
            return (usual_au, step);
        }
        // The search spreads from the orbit that is nearest to its aim and to its usual place.
        let aimed = aim.map_or(open, |aim| Interval::new(open.clamp(aim.min), open.clamp(aim.max)));
        let centre_au = if seat.has_rival { aimed.min } else { aimed.clamp(usual_au) };
        let spread = math::exp(turn as f64 / TRIALS_TO_SPREAD);
        let within = if turn % 4 == 3 { open } else { aimed };
        let sought =
            Interval::new(within.clamp(centre_au / spread), within.clamp(centre_au * spread));
        (sought.log_at(draw), step)
    }
}
