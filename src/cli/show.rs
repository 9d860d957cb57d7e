use clap::Args;
use strum::VariantArray;

use super::{
    Failure,
    output::{print, print_json},
};
use crate::{
    import::creature_toml,
    report::stat_block,
    scenario::library::{self, Category, Shelf},
    text::{slug, unknown},
};

#[derive(Args)]
pub(super) struct Show {
    /// A monster, hero or spell, such as `ogre`, `wizard-5` or `fireball`
    #[arg(required = true, value_name = "ID")]
    words: Vec<String>,
    /// Print it as JSON, with its spells and formulas worked out
    #[arg(long)]
    json: bool,
    /// Print TOML to copy into a scenario; this also shows classes and conditions
    #[arg(long, conflicts_with = "json")]
    toml: bool,
}

impl Show {
    pub fn execute(self) -> Result<(), Failure> {
        let name = self.words.join(" ");
        let id = slug(&name);
        let shelves = [Shelf::Creatures, Shelf::Spells, Shelf::Classes, Shelf::Conditions];
        if let Some(text) = shelves.iter().find_map(|shelf| shelf.text(&id)).filter(|_| self.toml) {
            return print(text.trim_end());
        }
        let Some(&category) = Category::VARIANTS.iter().find(|category| category.ids().contains(&id)) else {
            let known = Category::VARIANTS.iter().flat_map(|category| category.ids());
            return Err(Failure::usage(unknown("monster, hero or spell", &name, known)));
        };
        match category {
            _ if self.json => print_json(&library::describe(category, &id)?),
            Category::Spell => print(stat_block::spell(&library::describe(category, &id)?)),
            _ if self.toml => print(creature_toml(&id, &library::creature(&id)?).trim_end()),
            _ => print(stat_block::creature(&id, &library::creature(&id)?)),
        }
    }
}
