//! Which new problem comes next.

use super::DepthProgress;

/// How many more solves each depth keeps over the next deeper one.
const LEAD: u32 = 5;

/// The depth of the next new problem on the trail. It starts at the shallowest; after
/// [`LEAD`] solves there the next depth joins in, and so on.
pub(super) fn next_depth(depths: &[DepthProgress]) -> Option<u32> {
    (depths
        .iter()
        .filter(|depth| depth.seen < depth.problems)
        .zip(0..))
    .min_by_key(|(depth, step)| depth.solved + step * LEAD)
    .map(|(depth, _)| depth.plies)
}

/// Books' problems come before composed ones, so that a loaded book is met at once.
pub(super) fn precedence(credit: &str) -> u8 {
    match credit.split_once(':') {
        Some(("classical", _)) => 0,
        Some(("after", _)) => 1,
        Some(("diagram", _)) => 2,
        _ => 3,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_trail_deepens_as_the_player_solves_and_serves_everything() {
        let mut depths = [
            DepthProgress::new(1, 9),
            DepthProgress::new(3, 7),
            DepthProgress::new(5, 2),
        ];
        let mut served = String::new();
        while let Some(plies) = next_depth(&depths) {
            let depth = depths
                .iter_mut()
                .find(|depth| depth.plies == plies)
                .unwrap();
            (depth.seen, depth.solved) = (depth.seen + 1, depth.solved + 1);
            served += &plies.to_string();
        }
        assert_eq!(served, "111111313131333535");
    }

    #[test]
    fn misses_keep_the_trail_shallow() {
        let missed_many = DepthProgress {
            seen: 50,
            ..DepthProgress::new(1, 99)
        };
        assert_eq!(
            next_depth(&[missed_many, DepthProgress::new(3, 99)]),
            Some(1)
        );
    }
}
