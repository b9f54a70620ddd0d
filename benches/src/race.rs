//! Contenders take turns at one job, and must agree on its answers.

use std::{num::NonZeroUsize, ops::RangeInclusive, time::Duration};

use boxwood_peers::{Clock, Round};

/// Unless the rounds are given, they go on until they have used this much time, within `ROUNDS`.
const BUDGET: Duration = Duration::from_secs(1);
const ROUNDS: RangeInclusive<usize> = 2..=25;

/// A peer retires once it is this many times slower than the best peer...
const HOPELESS: u32 = 3;
/// ...and has had this much time, so that a cold cache or a page fault cannot be the cause.
const FAIR_CHANCE: Duration = Duration::from_millis(40);

/// A contender, ready to run.
pub struct Entry<'a> {
    pub name: &'static str,
    /// Ours never retires, and sets no pace for the peers.
    pub is_ours: bool,
    pub round: Round<'a>,
}

/// How far two contenders' answers may differ.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    /// Two answers are the same within this much of the larger, or of 1.
    pub relative: f64,
    /// The share of answers that may differ outright, where rounding decides whether shapes touch.
    pub grazing: f64,
}

impl Tolerance {
    pub const EXACT: Self = Self { relative: 0.0, grazing: 0.0 };

    /// An index at which the answers differ, if too many do.
    fn breach(self, a: &[f64], b: &[f64]) -> Option<usize> {
        let same = |a: f64, b: f64| a == b || (a - b).abs() / a.abs().max(b.abs()).max(1.0) <= self.relative;
        let count = a.len().min(b.len());
        (0..count).filter(|&index| !same(a[index], b[index])).nth((self.grazing * count as f64) as usize)
    }
}

/// What a contender achieved.
#[derive(Clone, Debug)]
pub struct Standing {
    pub name: &'static str,
    pub is_ours: bool,
    /// The best time of each lap over all rounds.
    pub laps: Vec<Duration>,
    /// False for a peer that retired before it finished a round.
    pub finished: bool,
}

impl Standing {
    pub fn total(&self) -> Duration {
        self.laps.iter().sum()
    }

    /// Keeps each of `laps` that is the best so far.
    pub fn record(&mut self, laps: &[Duration]) {
        for (best, &lap) in self.laps.iter_mut().zip(laps) {
            *best = lap.min(*best);
        }
        self.laps.extend(laps.iter().skip(self.laps.len()));
    }
}

/// The standings of one race, and the number of items, queries or steps in a round of it.
#[derive(Debug)]
pub struct Heat {
    pub standings: Vec<Standing>,
    pub operations: usize,
}

impl Heat {
    pub fn nanoseconds(&self, standing: &Standing) -> f64 {
        standing.total().as_nanos() as f64 / self.operations as f64
    }

    pub fn ours(&self) -> Option<f64> {
        self.standings.iter().find(|standing| standing.is_ours).map(|standing| self.nanoseconds(standing))
    }

    pub fn best_peer(&self) -> Option<(&'static str, f64)> {
        best_peer(&self.standings).map(|standing| (standing.name, self.nanoseconds(standing)))
    }
}

/// The fastest peer that finished.
fn best_peer(standings: &[Standing]) -> Option<&Standing> {
    standings.iter().filter(|standing| !standing.is_ours && standing.finished).min_by_key(|standing| standing.total())
}

/// Runs `entries` in interleaved rounds.
pub fn race(
    mut entries: Vec<Entry>,
    tolerance: Tolerance,
    rounds: Option<NonZeroUsize>,
) -> Result<Vec<Standing>, String> {
    let standing =
        |entry: &Entry| Standing { name: entry.name, is_ours: entry.is_ours, laps: Vec::new(), finished: false };
    let mut standings: Vec<_> = entries.iter().map(standing).collect();
    let mut spent = vec![Duration::ZERO; entries.len()];
    let mut expected: Option<(&str, Clock)> = None;

    for round in 1..=rounds.map_or(*ROUNDS.end(), NonZeroUsize::get) {
        for (index, entry) in entries.iter_mut().enumerate() {
            let mut clock = Clock::default();
            if let Some(pace) = best_peer(&standings).filter(|_| !entry.is_ours) {
                let own = &standings[index];
                if spent[index] > FAIR_CHANCE && (!own.finished || own.total() > HOPELESS * pace.total()) {
                    continue;
                }
                clock.limits = limits(&pace.laps);
            }
            (entry.round)(&mut clock);
            spent[index] += clock.laps.iter().sum::<Duration>();
            standings[index].record(&clock.laps);
            standings[index].finished |= !clock.is_lost();
            match &expected {
                Some((name, first)) => agree((name, first), (entry.name, &clock), tolerance)?,
                None => expected = Some((entry.name, clock)),
            }
        }
        if rounds.is_none() && round >= *ROUNDS.start() && spent.iter().sum::<Duration>() > BUDGET {
            break;
        }
    }
    Ok(standings)
}

/// For each lap but the last, the time by which a round is hopelessly behind `pace`.
fn limits(pace: &[Duration]) -> Vec<Duration> {
    (1..pace.len()).map(|laps| FAIR_CHANCE + HOPELESS * pace[..laps].iter().sum::<Duration>()).collect()
}

fn agree((first, a): (&str, &Clock), (second, b): (&str, &Clock), tolerance: Tolerance) -> Result<(), String> {
    if a.answers.len() != b.answers.len() && !b.is_lost() {
        return Err(format!("{first} gave {} answers, and {second} {}", a.answers.len(), b.answers.len()));
    }
    match tolerance.breach(&a.answers, &b.answers) {
        Some(at) => Err(format!("answer {at} is {} from {first}, but {} from {second}", a.answers[at], b.answers[at])),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outcome(theirs: &'static [f64], tolerance: Tolerance) -> Result<usize, String> {
        let entry = |name, answers: &'static [f64]| Entry {
            name,
            is_ours: name == "ours",
            round: Box::new(move |clock| clock.lap(|given| given.extend(answers))),
        };
        let entries = vec![entry("ours", &[1.0, 2.0]), entry("theirs", theirs)];
        race(entries, tolerance, NonZeroUsize::new(1)).map(|standings| standings.len())
    }

    #[test]
    fn a_different_or_missing_answer_fails_the_race() {
        assert_eq!(outcome(&[1.0, 2.0], Tolerance::EXACT), Ok(2));
        assert_eq!(outcome(&[1.0, 3.0], Tolerance::EXACT), Err("answer 1 is 2 from ours, but 3 from theirs".into()));
        assert_eq!(outcome(&[1.0], Tolerance::EXACT), Err("ours gave 2 answers, and theirs 1".into()));
    }

    #[test]
    fn rounding_excuses_neither_a_miss_nor_nan() {
        let rounding = Tolerance { relative: 1e-3, grazing: 0.0 };
        assert!(outcome(&[1.0, 2.001], rounding).is_ok());
        assert!(outcome(&[1.0, f64::INFINITY], rounding).is_err());
        assert!(outcome(&[1.0, f64::NAN], rounding).is_err());
    }
}
