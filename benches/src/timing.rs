//! Times pieces of work in turns, so that whatever else the machine is doing slows each alike.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// A turn repeats its work until it lasts about this long.
const TURN: Duration = Duration::from_millis(8);
const CONTEST: Duration = Duration::from_secs(3);
const ROUNDS: [usize; 2] = [5, 41];

/// Takes how many times to do the work, and gives the time that counts.
type Work<'a> = Box<dyn FnMut(u32) -> Duration + 'a>;

/// Pieces of work that are compared with each other.
pub struct Contest<'a> {
    name: String,
    entrants: Vec<(String, Work<'a>)>,
}

impl<'a> Contest<'a> {
    /// Each entrant's id is this name, a slash, and its own.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), entrants: Vec::new() }
    }

    /// Enters work that is timed whole.
    pub fn enter<T>(&mut self, name: &str, mut work: impl FnMut() -> T + 'a) -> &mut Self {
        let timed = move |times: u32| {
            let start = Instant::now();
            (0..times).for_each(|_| drop(black_box(work())));
            start.elapsed()
        };
        self.entrants.push((name.to_owned(), Box::new(timed)));
        self
    }

    /// Enters work that says how long its timed part took.
    pub fn enter_part(&mut self, name: &str, mut work: impl FnMut() -> Duration + 'a) -> &mut Self {
        let timed = move |times: u32| (0..times).map(|_| work()).sum();
        self.entrants.push((name.to_owned(), Box::new(timed)));
        self
    }

    /// Prints a line of JSON for each entrant: its id, and its nanoseconds in each round.
    pub fn run(&mut self) {
        let (mut round, mut repeats) = (Duration::ZERO, Vec::new());
        for (_, work) in &mut self.entrants {
            let (times, took) = warm_up(work);
            repeats.push(times);
            round += took;
        }
        let rounds = (CONTEST.div_duration_f64(round) as usize).clamp(ROUNDS[0], ROUNDS[1]);
        let count = self.entrants.len();
        let mut samples = vec![Vec::new(); count];
        for round in 0..rounds {
            for at in (0..count).map(|turn| (round + turn) % count) {
                let took = self.entrants[at].1(repeats[at]);
                samples[at].push(1e9 * took.as_secs_f64() / f64::from(repeats[at]));
            }
        }
        for ((name, _), samples) in self.entrants.iter().zip(samples) {
            println!("{}", serde_json::json!([format!("{}/{name}", self.name), samples]));
        }
    }
}

/// How many repeats fill a turn, and how long they took.
fn warm_up(work: &mut Work<'_>) -> (u32, Duration) {
    let mut times = 1;
    loop {
        let start = Instant::now();
        work(times);
        if start.elapsed() >= TURN {
            return (times, start.elapsed());
        }
        times *= 2;
    }
}
