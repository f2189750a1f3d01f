//! One comparison, from the times that its two sides took in the same rounds.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::Result;

/// By benchmark id, the nanoseconds that its work took in each round.
pub type Times = BTreeMap<String, Vec<f64>>;

/// A comparison of one benchmark with the fastest of its peers.
#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields)]
pub struct Target {
    work: String,
    /// An id. One that ends in `*` stands for the slowest that begins so.
    ours: String,
    peers: Vec<String>,
    /// The least that the peer's time divided by ours may be.
    speed_at_least: Option<f64>,
    /// Replaces `speed_at_least` on a CPU with AVX-512.
    speed_with_avx512: Option<f64>,
    /// The most that our time divided by the peer's may be.
    time_at_most: Option<f64>,
    time_with_avx512: Option<f64>,
}

/// The lower quartile, the median and the upper quartile.
fn quartiles(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarters| values[(values.len() - 1) * quarters / 4])
}

/// The times of the ids that a pattern stands for, quickest first.
fn ranked<'t>(times: &'t Times, patterns: &[String]) -> Result<Vec<(&'t String, &'t Vec<f64>)>> {
    let mut found = Vec::new();
    for pattern in patterns {
        let fits =
            |id: &String| pattern.strip_suffix('*').map_or(id == pattern, |it| id.starts_with(it));
        let before = found.len();
        found.extend(times.iter().filter(|(id, _)| fits(id)));
        if found.len() == before {
            return Err(format!("`{pattern}` did not run").into());
        }
    }
    found.sort_by_key(|(_, samples)| quartiles(samples.iter().copied())[1].to_bits());
    Ok(found)
}

impl Target {
    /// The table's row, and whether the median of the rounds' ratios meets the target.
    pub fn judge(&self, times: &Times, avx512: bool) -> Result<(String, bool)> {
        let (ours, peers) =
            (ranked(times, std::slice::from_ref(&self.ours))?, ranked(times, &self.peers)?);
        let (&(id, ours), &(peer, theirs)) =
            ours.last().zip(peers.first()).ok_or("a target has no peer")?;
        let (contest, peer) = peer.rsplit_once('/').ok_or("an id has no contest")?;
        if id.rsplit_once('/').is_none_or(|(own, _)| own != contest) {
            return Err(format!("`{id}` does not take turns with `{peer}`").into());
        }
        let pairs = ours.iter().zip(theirs);
        let least = self.speed_with_avx512.filter(|_| avx512).or(self.speed_at_least);
        let most = self.time_with_avx512.filter(|_| avx512).or(self.time_at_most);
        let (what, [low, ratio, high], target, met) = match (least, most) {
            (Some(least), _) => {
                let speeds = quartiles(pairs.map(|(ours, theirs)| theirs / ours));
                ("speed", speeds, format!("at least {least}x"), speeds[1] >= least)
            }
            (None, Some(most)) => {
                let times = quartiles(pairs.map(|(ours, theirs)| ours / theirs));
                ("time", times, format!("at most {most}x"), times[1] <= most)
            }
            (None, None) => return Err(format!("`{id}` has no target").into()),
        };
        let slowest = self.ours.strip_suffix('*').map(|start| &id[start.len()..]);
        let slowest =
            slowest.map(|name| format!(", for `{name}`, the slowest")).unwrap_or_default();
        let (work, verdict) = (&self.work, if met { "" } else { ": **missed**" });
        let measured = format!("{ratio:.2}x the {what} | {low:.2} to {high:.2}");
        Ok((format!("| {work}{slowest} | {peer} | {measured} | {target}{verdict} |"), met))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn times() -> Times {
        // The machine is ten times as slow in the third round.
        let rows = [
            ("x/a 1", [10.0, 10.0, 100.0, 10.0, 10.0]),
            ("x/a 2", [5.0, 5.0, 50.0, 5.0, 5.0]),
            ("x/b", [30.0, 20.0, 300.0, 40.0, 50.0]),
            ("x/c", [90.0, 90.0, 900.0, 90.0, 90.0]),
            ("y/b", [1.0; 5]),
        ];
        rows.into_iter().map(|(id, samples)| (id.to_owned(), samples.into())).collect()
    }

    #[test]
    fn the_slowest_of_ours_is_judged_against_the_fastest_peer_round_by_round() {
        let peers = vec!["x/c".into(), "x/b".into()];
        let mut target =
            Target { work: "W".into(), ours: "x/a *".into(), peers, ..Target::default() };
        target.time_at_most = Some(0.3);
        assert!(!target.judge(&times(), false).unwrap().1);
        (target.speed_at_least, target.speed_with_avx512) = (Some(3.0), Some(3.1));
        let row = "| W, for `1`, the slowest | b | 3.00x the speed | 3.00 to 4.00 | at least 3x |";
        assert_eq!(target.judge(&times(), false).unwrap(), (row.to_owned(), true));
        assert!(!target.judge(&times(), true).unwrap().1);
    }

    #[test]
    fn a_peer_must_have_run_in_the_same_contest() {
        for (peer, error) in [("x/d", "did not run"), ("y/b", "does not take turns")] {
            let target =
                Target { ours: "x/b".into(), peers: vec![peer.into()], ..Target::default() };
            assert!(target.judge(&times(), false).unwrap_err().to_string().contains(error));
        }
    }
}
