//! The ramp with the highest SCORE.

use blackjack_strategy::{Ramp, Stake};

use super::figures::{ByCount, Moments};

/// The best ramp of these `bets`, which rise from one unit, with as many hands as `flat` has. It never falls as the
/// count rises, starts at the first bet, and ends at the last unless no count has an edge.
///
/// Whatever is best also maximises `ev - λ variance` for some λ, and that is done by rounding a multiple of each
/// count's Kelly fraction. So it is enough to try each multiple at which some bet changes.
pub(super) fn best(by_count: &ByCount, bets: &[f64], flat: &Ramp) -> Ramp {
    let played = by_count.iter().filter(|(_, sums)| sums.played() > 0);
    let (counts, nets): (Vec<f64>, Vec<_>) = played.map(|(&count, sums)| (f64::from(count), sums.nets())).unzip();
    let fractions = rising_fractions(&nets);
    let midpoints: Vec<_> = bets.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect();
    let ramp = |multiple: f64| {
        let stake = |place: usize| {
            let units = match place {
                0 => bets[0],
                _ if place + 1 == fractions.len() && fractions[place] > 0.0 => bets[midpoints.len()],
                _ => bets[midpoints.partition_point(|&midpoint| midpoint <= multiple * fractions[place])],
            };
            Stake { units, ..flat.at(counts[place]) }
        };
        Ramp::new(stake(0), (1..counts.len()).map(|place| (counts[place], stake(place))))
    };
    let changes = |&fraction: &f64| midpoints.iter().map(move |midpoint| (midpoint + 1e-9) / fraction);
    let multiples = fractions.iter().filter(|&&fraction| fraction > 0.0).flat_map(changes).chain([0.0]);
    let priced =
        multiples.filter(|_| !counts.is_empty()).map(ramp).map(|it| (Moments::of(by_count, &it).figures().di(), it));
    priced.max_by(|a, b| a.0.total_cmp(&b.0)).map_or_else(|| flat.clone(), |(_, ramp)| ramp)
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
