//! Effects that count only between their holder and the creature that inflicted them.

use super::{action, dialects::assert_all_mean, gribble, keys};

const OPENING: &str = "One creature within 20 feet must succeed on a DC 12 Charisma save or";
const SAVED: &str = r#"range = 20, save = { ability = "cha", dc = 12 }"#;

#[test]
fn a_taunt_hinders_attacks_on_others_and_a_glare_those_on_its_source() {
    for (when, whom) in [
        ("not target source", "against creatures other than the gribble"),
        ("not target source", "not made against the gribble"),
        ("target source", "against the gribble"),
    ] {
        assert_all_mean(
            &format!(r#"{SAVED}, inflict = [{{ when = "{when}", disadvantage = ["attack"], rounds = 10 }}]"#),
            &[&format!("{OPENING} have disadvantage on attack rolls {whom} for 1 minute.")],
        );
    }
}

#[test]
fn one_action_may_weaken_the_save_against_another() {
    let creature = gribble(&format!(
        "Actions\nPong. {OPENING} take 3 (1d6) poison damage.\n\
         Whiff. {OPENING} have disadvantage on saves against the gribble's Pong for 1 minute."
    ));
    assert_eq!(
        action(&creature, "Whiff")["inflict"][0],
        keys(r#"when = "using pong", disadvantage = ["save"], rounds = 10"#)
    );
}
