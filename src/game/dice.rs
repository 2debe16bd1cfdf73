//! Repeatable chance. The nth roll is a hash of (seed, game number, n), so undo, links and threads
//! need no generator state. Stored games depend on these numbers: they never change.

/// A numbered sequence of rolls.
#[derive(Clone, Copy, Debug)]
pub struct Dice(u64);

impl Dice {
    /// The rolls that deal a game's tiles or pieces.
    pub fn for_game(seed: u64, game_number: u64) -> Self {
        Self(mix(mix(seed) ^ game_number))
    }

    /// A player's own rolls, for ties and blind moves.
    pub fn for_player(seed: u64, game_number: u64) -> Self {
        Self(mix(!Self::for_game(seed, game_number).0))
    }

    /// Another sequence for each `n`, for a task that takes any number of rolls.
    pub fn branch(self, n: u64) -> Self {
        Self(mix(self.0 ^ mix(n)))
    }

    /// Uses the nth roll to pick a number below `limit`.
    pub fn below(self, n: u64, limit: usize) -> usize {
        (self.roll(n) * limit as f64) as usize
    }

    /// The nth roll, uniform in [0, 1).
    pub fn roll(self, n: u64) -> f64 {
        (mix(self.0.wrapping_add(n.wrapping_mul(GOLDEN_GAMMA))) >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Uses the nth roll to pick one of `choices`, in proportion to its share.
    pub fn pick<T: Copy>(self, n: u64, choices: &[(T, f64)]) -> Option<T> {
        let mut left = self.roll(n) * choices.iter().map(|choice| choice.1).sum::<f64>();
        // It goes on to the end, since no processor can foresee where it would stop.
        let mut picked = usize::MAX;
        for (index, &(_, share)) in choices.iter().enumerate() {
            picked = std::hint::select_unpredictable((share > 0.0) & (left >= 0.0), index, picked);
            left -= share;
        }
        choices.get(picked).map(|choice| choice.0)
    }
}

/// A key for a position that takes more than one word.
pub fn hash(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, |hash, word| mix(hash ^ word))
}

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// One step of SplitMix64 (Steele, Lea and Flood; constants by Stafford).
fn mix(state: u64) -> u64 {
    let mut z = state.wrapping_add(GOLDEN_GAMMA);
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mixer_gives_splitmix64s_first_output() {
        assert_eq!(mix(0), 0xe220_a839_7b1d_cdaf);
    }

    #[test]
    fn picks_follow_the_shares() {
        let dice = Dice::for_game(7, 0);
        let shares = [('a', 9.0), ('b', 1.0), ('c', 0.0)];
        let count = |letter| (0..20_000).filter(|&n| dice.pick(n, &shares) == Some(letter)).count();
        assert!((1_850..2_150).contains(&count('b')));
        assert_eq!(count('c'), 0);
    }
}
