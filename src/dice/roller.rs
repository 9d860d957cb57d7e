use std::collections::VecDeque;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The 16-bit words that ChaCha8 makes at a time.
const WORDS: usize = 128;

/// One trial's source of chance: a stream of the seed's ChaCha8, or a test's script.
///
/// A die costs 16 bits of the stream, with rejection so that every face is exactly as likely.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Roller {
    next: usize,
    words: [[u8; 2]; WORDS],
    stream: ChaCha8Rng,
    seed: u64,
    script: Option<VecDeque<u16>>,
}

impl Roller {
    /// Stream `trial` of `seed`.
    pub fn new(seed: u64, trial: u64) -> Self {
        let mut stream = ChaCha8Rng::seed_from_u64(seed);
        stream.set_stream(trial);
        Self { next: WORDS, words: [[0; 2]; WORDS], stream, seed, script: None }
    }

    /// Becomes what [`new`](Self::new) would give, without working out the seed's key again.
    pub fn restart(&mut self, seed: u64, trial: u64) {
        if seed != self.seed {
            *self = Self::new(seed, trial);
        }
        self.stream = ChaCha8Rng::from_seed(self.stream.get_seed());
        self.stream.set_stream(trial);
        (self.next, self.script) = (WORDS, None);
    }

    /// Dice that show these faces in order. Every [`pick`](Self::pick) takes the first choice.
    pub fn scripted(faces: impl IntoIterator<Item = u16>) -> Self {
        Self { script: Some(faces.into_iter().collect()), ..Self::new(0, 0) }
    }

    /// The scripted faces that have not been rolled.
    pub fn unrolled(&self) -> Vec<u16> {
        self.script.iter().flatten().copied().collect()
    }

    /// Rolls one die.
    ///
    /// # Panics
    /// If a script has run out, or its next face is not on this die.
    #[inline(always)]
    pub fn die(&mut self, sides: u16) -> u16 {
        match self.first_try(sides.into()) {
            Some(index) => index as u16 + 1,
            None => self.die_with_care(sides),
        }
    }

    /// One of `choices` things, counting from 0: a tie-break or a random target rather than a roll.
    #[inline(always)]
    pub fn pick(&mut self, choices: usize) -> usize {
        // A choice of one still draws: that costs less than a branch that cannot be foreseen.
        self.first_try(choices).unwrap_or_else(|| self.pick_with_care(choices))
    }

    /// Sixteen random bits.
    #[inline(always)]
    pub fn bits(&mut self) -> u16 {
        self.word().unwrap_or(0)
    }

    /// What [`below`](Self::below) gives, if the next word is at hand and could not be rejected.
    #[inline(always)]
    fn first_try(&mut self, bound: usize) -> Option<usize> {
        let product = usize::from(u16::from_le_bytes(*self.words.get(self.next)?)).wrapping_mul(bound);
        (product & 0xffff >= bound).then(|| {
            self.next += 1;
            product >> 16
        })
    }

    /// Lemire's multiply-and-reject. `None` under a script.
    fn below(&mut self, bound: u16) -> Option<u16> {
        loop {
            let product = u32::from(self.word()?) * u32::from(bound);
            if product as u16 >= bound.wrapping_neg() % bound {
                return Some((product >> 16) as u16);
            }
        }
    }

    #[inline(always)]
    fn word(&mut self) -> Option<u16> {
        if self.next >= WORDS {
            self.refill()?;
        }
        self.next += 1;
        Some(u16::from_le_bytes(self.words[self.next - 1]))
    }

    /// A script never fills the buffer, so rolling pays nothing to ask whether there is one.
    #[cold]
    fn refill(&mut self) -> Option<()> {
        self.script.is_none().then(|| {
            self.stream.fill_bytes(self.words.as_flattened_mut());
            self.next = 0;
        })
    }

    #[cold]
    fn die_with_care(&mut self, sides: u16) -> u16 {
        self.below(sides).map_or_else(|| self.scripted_face(sides), |index| index + 1)
    }

    #[cold]
    fn pick_with_care(&mut self, choices: usize) -> usize {
        match u16::try_from(choices) {
            Ok(choices) => self.below(choices.max(1)).map_or(0, usize::from),
            Err(_) => self.pick_among_many(choices),
        }
    }

    fn pick_among_many(&mut self, choices: usize) -> usize {
        loop {
            let draw = (usize::from(self.bits()) << 16 | usize::from(self.bits())) & (choices.next_power_of_two() - 1);
            if draw < choices {
                return draw;
            }
        }
    }

    fn scripted_face(&mut self, sides: u16) -> u16 {
        let face = self.script.as_mut().and_then(VecDeque::pop_front);
        let face = face.unwrap_or_else(|| panic!("the script has no face left for a d{sides}"));
        assert!((1..=sides).contains(&face), "the script shows {face} on a d{sides}");
        face
    }
}
