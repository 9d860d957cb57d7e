//! The links to a page's sections.

use maud::{Markup, html};

use crate::report::document::{Block, Label, PageBlock, Section};

/// A page with fewer headings than this needs no links.
const FEWEST_HEADINGS: usize = 4;

/// The id of a section, or of one of its blocks.
pub(super) fn anchor(section: usize, block: Option<usize>) -> String {
    format!("part-{section}{}", block.map(|block| format!("-{block}")).unwrap_or_default())
}

pub(super) fn subheading(block: &Block) -> Option<&Label> {
    match block {
        Block::PageOnly(inner) => subheading(inner),
        Block::Page(PageBlock::Subheading(title)) => Some(title),
        _ => None,
    }
}

/// The section that the links follow: the one with the answer.
pub(super) fn place(sections: &[Section]) -> usize {
    sections
        .iter()
        .position(|section| section.blocks.iter().any(|block| matches!(block, Block::Answer(_))))
        .unwrap_or(0)
}

pub(super) fn contents(sections: &[Section]) -> Markup {
    let headed = || sections.iter().enumerate().filter(|(_, each)| !each.heading.is_empty() && !each.blocks.is_empty());
    html! {
        @if headed().count() >= FEWEST_HEADINGS {
            nav aria-label="Contents" {
                @for (place, section) in headed() {
                    a href={ "#" (anchor(place, None)) } { (section.heading) }
                    @for (index, title) in section.blocks.iter().enumerate().filter_map(|(index, block)| Some((index, subheading(block)?))) {
                        a.minor href={ "#" (anchor(place, Some(index))) } { (title.name) }
                    }
                }
            }
        }
    }
}
