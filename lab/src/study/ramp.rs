//! The ramp with the highest SCORE.

use std::collections::BTreeMap;

use super::figures::Moments;
use crate::counting::Steps;
use crate::sim::Sums;

/// The best ramp in whole units that never falls as the count rises. It starts at 1, and ends at `spread` unless no
/// count has an edge.
///
/// Whatever is best also maximises `ev - λ variance` for some λ, and that is done by rounding a multiple of each
/// count's Kelly fraction. So it is enough to try each multiple at which some bet changes.
pub(super) fn best(by_count: &BTreeMap<i32, Sums>, spread: u32) -> Steps {
    let (counts, nets): (Vec<i32>, Vec<_>) =
        by_count.iter().filter(|(_, sums)| sums.played() > 0).map(|(count, sums)| (count, sums.nets())).unzip();
    let fractions = rising_fractions(&nets);
    let ramp = |multiple: f64| {
        let units = |(place, &fraction): (usize, &f64)| match place {
            0 => 1,
            _ if place + 1 == fractions.len() && fraction > 0.0 => spread,
            _ => ((multiple * fraction).round() as u32).clamp(1, spread),
        };
        Steps::through(counts.iter().copied().zip(fractions.iter().enumerate().map(units)))
    };
    let changes = |&fraction: &f64| (1..spread).map(move |units| (f64::from(units) + 0.5 + 1e-9) / fraction);
    let multiples = fractions.iter().filter(|&&fraction| fraction > 0.0).flat_map(changes).chain([0.0]);
    let priced = multiples.map(ramp).map(|ramp| (Moments::of(by_count, &ramp).figures().di(), ramp));
    priced.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, ramp)| ramp).unwrap_or_default()
}

/// Each count's net over its squared net. Neighbours that luck has put out of order are pooled.
fn rising_fractions(nets: &[(f64, f64)]) -> Vec<f64> {
    let fraction = |(net, squared): (f64, f64)| if squared > 0.0 { net / squared } else { 0.0 };
    let mut pools: Vec<((f64, f64), usize)> = Vec::new();
    for &own in nets {
        let (mut sums, mut size) = (own, 1);
        while let Some((before, more)) = pools.pop_if(|(before, _)| fraction(*before) > fraction(sums)) {
            (sums, size) = ((sums.0 + before.0, sums.1 + before.1), size + more);
        }
        pools.push((sums, size));
    }
    pools.into_iter().flat_map(|(sums, size)| std::iter::repeat_n(fraction(sums), size)).collect()
}
