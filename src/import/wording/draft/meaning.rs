//! What a clause can mean. These are the keys of the rule `clause` in the grammar.

use serde::Deserialize;
use serde_json::Value;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Meaning {
    // How it sits in its sentence.
    /// Whom the clauses after it are about.
    pub subject: Option<Party>,
    /// They are about the user, whoever else it names.
    pub back_to_user: bool,
    /// Whom it must be about.
    pub about: Option<Party>,
    /// Its subject has no article, so a word that was passed over just before may belong to it.
    pub bare: bool,
    /// It joins two clauses.
    pub joins: bool,
    /// It can only begin a clause: after a result, the same words would qualify that result.
    pub opens: bool,
    /// It can only follow a result, which it qualifies.
    pub closes: bool,
    /// Unread words straight after it would be a part of it.
    pub unfinished: bool,
    /// It belongs between an attack's bonus and its hit.
    pub in_heading: bool,
    /// It sets the scene, before anything has happened.
    pub before: bool,
    /// It says more about this key, which the action must have by now.
    pub needs: Option<String>,
    /// It says only that the repeated save ends the effect.
    pub confirms_repeat: bool,
    /// It calls for a save long after the fight.
    pub rolls_later: bool,
    /// It says what comes of that save.
    pub after_later_roll: bool,
    /// It says only what a successful save is spared.
    pub spares: bool,
    /// It spares some targets an effect, and so cannot spare them a save that also deals damage.
    pub spares_effect: bool,
    /// The sentences after it go in the part at hand too.
    pub stay: bool,
    /// It has been put before the results that it came after.
    #[serde(skip)]
    pub is_moved: bool,
    /// The entry is used only if all of it is understood.
    pub fragile: bool,
    /// Its words are reported as unmodelled, but are known to limit nothing else.
    pub unsimulated: bool,
    /// A choice to tell the user about.
    pub assume: Option<String>,

    // The action as a whole.
    /// Whom it reaches; see `aim.rs`.
    pub aim: Value,
    /// It sometimes reaches so many feet instead. That can be done without only if it is farther.
    pub farther: Option<u64>,
    pub action: Value,
    pub cost: Option<String>,
    /// It is the attack of this name, and more.
    pub strikes_as: Option<String>,
    /// The action is one of these, at its user's choice.
    pub options: Vec<Value>,
    /// What follows is a second way to use the attack, without its damage of this type, or `all`.
    pub instead_of: Option<String>,
    /// Keys of the zone that it leaves; see `zone.rs`.
    pub zone: Value,
    /// How long that lasts, as an effect would have it.
    pub zone_lasts: Value,
    /// Its user, who is so many feet wide, runs over whoever is in the way of its move.
    pub in_passing: Option<u64>,
    /// The attack cannot miss one that its user grapples.
    pub never_misses_held: bool,
    /// The attack that sets it off has Disadvantage; see `hindered_attacks.rs`.
    pub hinders_attack: bool,
    /// What comes of a thrown creature striking something; see `throws.rs`.
    pub collision: Value,
    /// Its user is among those who save.
    pub strikes_user: bool,
    /// The one that saves, and is called the target, is its user.
    pub saves_itself: bool,
    /// The action costs its user's life.
    pub kills_user: bool,
    /// How many it can have inside it.
    pub most_held: Option<u64>,
    /// How many it can grapple.
    pub most_grappled: Option<u64>,
    /// The rounds until its summons arrives.
    pub delay: Option<u64>,
    /// Other actions that its user takes; see `routine.rs`.
    pub routine: Value,
    /// The same, against the target.
    pub follow_up: Value,
    /// That takes a bonus action, and so comes once in a turn.
    pub once: bool,
    /// It says that the entry's numbers are in the stat block already.
    pub counted: bool,
    /// Damage that fits its `when` stops the trait, `until` then; see `pauses.rs`.
    pub pause: Value,
    /// Keys of the creature, which only a trait has.
    pub creature: Value,
    /// The modifiers that follow are for the allies within so many feet; see `auras.rs`.
    pub aura: Option<u64>,
    /// Modifiers that it always has, in a trait that also acts.
    pub always: Value,
    /// It comes of a turn's second hit on one target, with attacks that fit this guard.
    pub second_hit: Option<String>,
    /// Damage reduction: `by` so much, for some `types` or else all.
    pub reduces: Value,

    // What the results depend on.
    /// The attack has hit.
    pub hit: bool,
    pub save: Value,
    /// Keys that go beside that save, such as who makes it with Advantage.
    pub save_terms: Value,
    /// The save is against results that came before it.
    pub against: Option<Against>,
    /// That save is said to lessen the damage, and nothing is said of the other results.
    pub only_halves: bool,
    /// How the latest save turned out.
    pub outcome: Option<Outcome>,
    /// A guard, in which `IT` is the subject.
    pub guard: Option<String>,
    /// What follows strikes everyone within so many feet of the target.
    pub burst: Option<u64>,
    /// The last guard does not hold.
    pub otherwise: bool,
    /// The effect of this name is in force.
    pub during: Option<String>,

    // Results.
    /// Keys of the part at hand: the action, or its latest rider.
    pub does: Value,
    /// Keys that follow the damage of the part at hand.
    pub wound: Value,
    /// The only type of damage that its `leech` counts.
    pub of_type: Option<String>,
    /// The user gains temporary hit points from that damage: from this type of it, or `all`.
    pub feeds_on: Option<String>,
    /// They are hit points that it regains, once however many it hurts.
    pub feeding_heals: bool,
    /// Keys of a rider for when that damage drops the target.
    pub if_dropped: Value,
    /// Keys of the part that has the latest save.
    pub of_save: Value,
    /// More damage, on top of the part's own and of any that replaces it.
    pub plus: Option<String>,
    /// Other damage under a guard that is not understood. It can be done without only if it is more.
    pub or_else: Option<String>,
    /// A guard under which the part's damage is half as much.
    pub halved_when: Option<String>,
    /// A guard under which it is twice as much.
    pub doubled_when: Option<String>,
    /// A critical hit rolls the attack's dice once more than usual.
    pub triples: bool,
    /// Keys of a rider on the user; or of the action, if that has no other target.
    pub own: Value,
    /// Conditions that the subject gains.
    pub inflict: Vec<String>,
    /// They last as long as the latest effect, which must be this condition unless this is `latest`.
    pub lasts_as: Option<String>,
    /// What a grapple `includes`, `when` its target fits a guard.
    pub held_too: Value,
    /// An effect of its own.
    pub effect: Value,
    /// The name of an effect that the entry makes up, such as "buried"; see `coined.rs`.
    pub coins: Option<String>,
    /// Modifiers that the subject gains; or always has, in a trait.
    pub modifier: Value,

    // How effects end.
    /// Keys for the latest effects.
    pub lasts: Value,
    /// Damage that a failure of the repeated save deals: its `damage`, and the `trigger` of that save.
    pub harm_on_repeat: Value,
    /// They are for all the effects so far.
    pub every_effect: bool,
    /// The same, for effects that the sentence has yet to name.
    pub will_last: Value,
    /// A time that the opening gives, before it is known what lasts so long; see `opening_time.rs`.
    pub opening_time: Value,
    /// The effects of this sentence last for that time.
    pub meanwhile: bool,
    /// The DC to escape the latest grapple, or else the latest effects.
    pub escape: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Party {
    #[serde(rename = "self")]
    User,
    Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// Of the repeated save, if one has been mentioned.
    Failure,
    /// Of the save that brought the effects.
    FirstFailure,
    SecondFailure,
    Success,
    Either,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Against {
    /// The damage, but for an attack's first, and all that follows it.
    Damage,
    /// What follows the damage.
    Effects,
    /// It does not say: the results of its sentence, but for a hit's own damage if there is anything else.
    Unsaid,
    /// The last result.
    Latest,
}

impl Meaning {
    /// Whether something happens to somebody.
    pub fn is_result(&self) -> bool {
        let keys = [&self.does, &self.own, &self.effect, &self.modifier, &self.follow_up];
        keys.iter().any(|keys| !keys.is_null()) || self.plus.is_some() || !self.inflict.is_empty()
    }

    /// Whether it says what earlier results depend on.
    pub fn comes_late(&self) -> bool {
        self.against.is_some() || (self.closes && (self.guard.is_some() || self.during.is_some()))
    }

    pub fn is_damage(&self) -> bool {
        self.plus.is_some() || !self.does["damage"].is_null()
    }

    /// Whether it does more than set the scene.
    pub fn acts(&self) -> bool {
        let keys = [&self.save, &self.routine, &self.creature, &self.reduces, &self.always];
        let is_deed = self.about == Some(Party::User) && !self.action.is_null();
        self.is_result() || keys.iter().any(|keys| !keys.is_null()) || !self.options.is_empty() || is_deed
    }
}
