//! The arithmetic of what is counted: Bleed Stacks, drinks, and levels of Exhaustion and Intoxicated.

use super::{Ability, Condition, Rules, SpeedChange, Tests, percent_of};

impl Rules {
    /// What levels of Exhaustion and Intoxicated add to a D20 Test.
    pub fn level_modifier(&self, exhaustion: u8, intoxicated: u16, test: Tests) -> i32 {
        let level = i32::from(intoxicated);
        let spared = test.meets(Tests::DEATH_SAVE)
            || (level < self.intoxicated_charisma_level && test.meets(Tests::using(Ability::Cha)));
        let courage = if test.meets(Tests::save_against(Condition::Frightened)) { self.intoxicated_courage } else { 0 };
        let penalty = if spared { 0 } else { self.intoxicated_penalty };
        (courage - penalty) * level - self.exhaustion_penalty * i32::from(exhaustion)
    }

    /// Counts what those levels do to Speed.
    #[inline]
    pub fn slow_by_levels(&self, exhaustion: u8, intoxicated: u16, speed: &mut SpeedChange) {
        speed.loss += self.exhaustion_speed * i32::from(exhaustion);
        if i32::from(intoxicated) >= self.intoxicated_speed_level {
            speed.cut_by(self.intoxicated_speed_cut);
        }
    }

    /// What Exhaustion takes off the DCs of a spell.
    #[inline]
    pub fn dc_penalty(&self, exhaustion: u8) -> i16 {
        if self.exhaustion_lowers_dc { self.exhaustion_dc_penalty as i16 * i16::from(exhaustion) } else { 0 }
    }

    /// The level of Exhaustion that kills, which is the highest that there is.
    #[inline]
    pub fn fatal_exhaustion(&self) -> u8 {
        self.exhaustion_death as u8
    }

    /// How many drinks give a level of Intoxicated.
    pub fn drinks_for_a_level(&self, constitution_modifier: i32) -> u32 {
        let tolerance = (constitution_modifier * self.drinks_constitution + 99).div_euclid(100);
        (self.drinks_per_level + tolerance).max(1) as u32
    }

    /// The levels of Intoxicated that are lost as the hours since the last drink go from `before` to `after`.
    pub fn levels_sobered(&self, before: u32, after: u32) -> u16 {
        let times = after / self.sobering_hours as u32 - before / self.sobering_hours as u32;
        u16::try_from(times * self.sobering_levels as u32).unwrap_or(u16::MAX)
    }

    /// Whether this level of Intoxicated calls for blackout saves, and keeps a blackout going.
    #[inline]
    pub fn risks_blackout(&self, level: u16) -> bool {
        self.blackout && i32::from(level) >= self.blackout_level
    }

    /// The stacks that taking so much Bleed damage gives.
    #[inline]
    pub fn stacks_from(&self, damage: i32) -> i32 {
        if self.bleeding { percent_of(damage, self.bleed_stack_rate) } else { 0 }
    }

    /// About what all the ticks of so many stacks come to, as a multiple of the first. It is infinite without decay.
    #[inline]
    pub fn ticks_to_come(&self, stacks: f32) -> f32 {
        if stacks > 0.0 { ((stacks / self.bleed_decay as f32 + 1.0) / 2.0).max(1.0) } else { 0.0 }
    }
}
