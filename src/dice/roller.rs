use std::collections::VecDeque;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Bytes that ChaCha8 makes at a time.
const BUFFER: usize = 256;

/// One trial's source of chance: a stream of the seed's ChaCha8, or a test's script.
///
/// A die costs 16 bits of the stream, with rejection so that every face is exactly as likely.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Roller {
    next: usize,
    bytes: [u8; BUFFER],
    stream: ChaCha8Rng,
    script: Option<VecDeque<u16>>,
}

impl Roller {
    /// Stream `trial` of `seed`.
    pub fn new(seed: u64, trial: u64) -> Self {
        let mut stream = ChaCha8Rng::seed_from_u64(seed);
        stream.set_stream(trial);
        Self { next: BUFFER, bytes: [0; BUFFER], stream, script: None }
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
        match self.below(sides) {
            Some(index) => index + 1,
            None => self.scripted_face(sides),
        }
    }

    /// One of `choices` things, counting from 0: a tie-break or a random target rather than a roll.
    #[inline(always)]
    pub fn pick(&mut self, choices: usize) -> usize {
        // A choice of one still draws: that costs less than a branch that cannot be foreseen.
        match u16::try_from(choices) {
            Ok(choices) => self.below(choices.max(1)).map_or(0, usize::from),
            Err(_) => self.pick_among_many(choices),
        }
    }

    /// Sixteen random bits.
    #[inline(always)]
    pub fn bits(&mut self) -> u16 {
        self.word().unwrap_or(0)
    }

    /// Lemire's multiply-and-reject. `None` under a script.
    #[inline(always)]
    fn below(&mut self, bound: u16) -> Option<u16> {
        loop {
            let product = u32::from(self.word()?) * u32::from(bound);
            let low = product as u16;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return Some((product >> 16) as u16);
            }
        }
    }

    #[inline(always)]
    fn word(&mut self) -> Option<u16> {
        if self.next >= BUFFER - 1 {
            self.refill()?;
        }
        let at = self.next & (BUFFER - 2);
        self.next = at + 2;
        Some(u16::from_le_bytes([self.bytes[at], self.bytes[at + 1]]))
    }

    /// A script never fills the buffer, so rolling pays nothing to ask whether there is one.
    #[cold]
    fn refill(&mut self) -> Option<()> {
        self.script.is_none().then(|| {
            self.stream.fill_bytes(&mut self.bytes);
            self.next = 0;
        })
    }

    #[cold]
    fn pick_among_many(&mut self, choices: usize) -> usize {
        loop {
            let draw = (usize::from(self.bits()) << 16 | usize::from(self.bits())) & (choices.next_power_of_two() - 1);
            if draw < choices {
                return draw;
            }
        }
    }

    #[cold]
    fn scripted_face(&mut self, sides: u16) -> u16 {
        let face = self.script.as_mut().and_then(VecDeque::pop_front);
        let face = face.unwrap_or_else(|| panic!("the script has no face left for a d{sides}"));
        assert!((1..=sides).contains(&face), "the script shows {face} on a d{sides}");
        face
    }
}
