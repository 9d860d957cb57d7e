//! A table keyed by digests. Tactics look in it for every option and target, and the standard map costs four times
//! as much, since it cannot know that a key is its own hash and is never removed.

use std::ops::Index;

use super::digest::Digest;

/// A key and its value share a line of the cache. The default digest marks an empty place.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Place<T>(T, Digest);

pub struct DigestTable<T> {
    /// A power of two, at most half full.
    places: Vec<Place<T>>,
    len: usize,
}

impl<T: Copy + Default> Default for DigestTable<T> {
    fn default() -> Self {
        Self { places: vec![Place::default(); 256], len: 0 }
    }
}

impl<T: Copy + Default> DigestTable<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn home_of(&self, key: Digest) -> usize {
        key.bits() as usize & self.places.len().wrapping_sub(1)
    }

    /// The value of a key.
    #[inline(always)]
    pub fn get(&self, key: Digest) -> Option<&T> {
        let mut place = self.home_of(key);
        loop {
            match self.places.get(place)? {
                Place(value, found) if *found == key => return Some(value),
                Place(_, found) if *found == Digest::default() => return None,
                _ => place = (place + 1) & (self.places.len() - 1),
            }
        }
    }

    #[inline(always)]
    pub fn find(&self, key: Digest) -> Option<usize> {
        self.search(key).ok()
    }

    /// The place of a key, or the empty one where it would go.
    #[inline(always)]
    fn search(&self, key: Digest) -> Result<usize, usize> {
        let mut place = self.home_of(key);
        loop {
            match self.places[place].1 {
                found if found == key => return Ok(place),
                found if found == Digest::default() => return Err(place),
                _ => place = (place + 1) & (self.places.len() - 1),
            }
        }
    }

    /// Returns the key's place, which holds until the next is inserted.
    pub fn insert(&mut self, key: Digest, value: T) -> usize {
        if 2 * self.len >= self.places.len() {
            let larger = vec![Place::default(); 4 * self.places.len()];
            for old in std::mem::replace(&mut self.places, larger).iter().filter(|old| old.1 != Digest::default()) {
                let (Ok(place) | Err(place)) = self.search(old.1);
                self.places[place] = *old;
            }
        }
        let place = self.search(key).unwrap_or_else(|empty| {
            self.len += 1;
            empty
        });
        self.places[place] = Place(value, key);
        place
    }
}

impl<T> Index<usize> for DigestTable<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, place: usize) -> &T {
        &self.places.get(place).expect("a place is of this table").0
    }
}
