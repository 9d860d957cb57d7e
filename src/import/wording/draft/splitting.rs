//! A creature that splits in two. Its halves use its own stat block, so hit points stand in for their shrinking size.

use serde_json::json;

use super::{Context, Draft};
use crate::{
    import::{
        block::Line,
        table::{self, merge},
        wording::tokens::{self, Token},
    },
    rules::Size,
    text::{Word, slug},
};

impl Draft {
    pub(super) fn settle_split(&mut self, context: &Context) {
        if self.action["summoned"]["split"] == true {
            self.is_void |= self.split_in_two(context).is_none();
        }
    }

    fn split_in_two(&mut self, context: &Context) -> Option<()> {
        let sizes = |text: &str| Vec::from_iter(tokens::split(text).iter().filter_map(|it| Size::from_word(&it.word)));
        let smallest = sizes(self.action["when"].as_str()?).into_iter().min()?;
        let hit_points = tokens::split(&context.block.lines[Line::HitPoints]).iter().find_map(Token::number)?;
        // No piece that is too small to split has more than this.
        let halvings = (context.size() as u32).checked_sub(smallest as u32)? + 1;
        let too_few = hit_points.div_ceil(1 << halvings);
        self.assumed.push(format!("its halves keep its size, and instead stop splitting at {too_few} hit points"));
        // It splits even if it is immune to the damage.
        if self.action["trigger"] == "damaged" {
            table::overlay(&mut self.action, json!({ "trigger": "subjected" }));
        }
        self.action["summon"] = json!({ slug(&context.block.name): 1 });
        merge(&mut self.action, json!({ "when": format!("self hp > {too_few}") }))
    }
}
