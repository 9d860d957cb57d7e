//! Half and Three-Quarters Cover. Total Cover is having no line at all.

use crate::{
    combat::{
        field::{Board, Space, worst_between},
        plan::ActionFacts,
        state::{Id, View},
    },
    rules::{Condition, Cover, Feature, Size},
    scenario::Square,
};

/// A target's cover against an action that is aimed at it from where its user stands.
#[inline(always)]
pub fn against(view: &View, user: Id, action: &ActionFacts, target: Id) -> Option<Cover> {
    (action.minds_cover && view.gap(user, target) > 1).then(|| from_afar(view, user, target))?
}

/// The same for any action that minds cover, from more than a square away.
#[inline(never)]
pub fn from_afar(view: &View, user: Id, target: Id) -> Option<Cover> {
    let (from, to, board) = (view.space(user), view.space(target), view.board());
    // On open ground the first line that is tried is mostly clear, or else the only one.
    if !(board.has_walls || board.has_obstacles) {
        if !is_screened(view, (from, from.corner), (to, to.corner), [user, target]) {
            return None;
        } else if from.span + to.span == 2 {
            return Some(Cover::Half);
        }
    }
    between(view, from, to, Some([user, target]))
}

/// The cover that the field gives a space, as against an area that spreads around creatures.
#[inline]
pub fn of_the_field(view: &View, origin: Space, space: Space) -> Option<Cover> {
    let board = view.board();
    ((board.has_walls || board.has_obstacles) && origin.gap(space) > 1).then(|| between(view, origin, space, None))?
}

/// Whoever attacks picks the best line. Creatures give cover if the `parties` are named, apart from those two.
#[inline(never)]
fn between(view: &View, from: Space, to: Space, parties: Option<[Id; 2]>) -> Option<Cover> {
    let (board, mut least) = (view.board(), Some(Cover::ThreeQuarters));
    from.any_square(|eye| {
        to.any_square(|mark| {
            let of_the_board =
                if board.has_walls || board.has_obstacles { along(board, (from, eye), (to, mark)) } else { None };
            let is_screened = || parties.is_some_and(|parties| is_screened(view, (from, eye), (to, mark), parties));
            least = least.min(of_the_board.or_else(|| is_screened().then_some(Cover::Half)));
            least.is_none()
        })
    });
    least
}

/// Whether any creature but the two `parties` is on the line from a square of one space to a square of another.
#[inline(always)]
fn is_screened(view: &View, (from, eye): (Space, Square), (to, mark): (Space, Square), parties: [Id; 2]) -> bool {
    #[inline(never)]
    fn is_a_screen(view: &View, other: Id, from: &Space, to: &Space) -> bool {
        let theirs = view.space(other);
        theirs.span >= to.span
            && theirs.rise_to(*from) == 0
            && theirs.rise_to(*to) == 0
            && view.size(other) != Size::Tiny
            && !view.has(other, Condition::Prone)
            && !view.has_feature(other, Feature::Burrowed)
    }
    view.state.grid.is_anyone_between(eye, mark, |place| {
        let other = view.at_place(place);
        other != parties[0] && other != parties[1] && is_a_screen(view, other, &from, &to)
    })
}

/// What the board puts on the line from a square of one space to a square of another.
#[inline]
fn along(board: &Board, (from, eye): (Space, Square), (to, mark): (Space, Square)) -> Option<Cover> {
    if !board.contains(eye.into()) || !board.contains(mark.into()) {
        return None;
    }
    // An obstacle stands on the ground. One shoots over its own, and from above over all but the target's.
    let of_obstacles = |square: Square| {
        let (spot, there) = (board.spot(square)?, Space::from(square));
        let is_in_the_way =
            there.gap_on_the_ground(to) <= 1 || (there.gap_on_the_ground(from) > 1 && spot.level >= from.level);
        spot.cover.filter(|_| is_in_the_way && spot.level >= to.level && to.rise_to(from) < from.gap_on_the_ground(to))
    };
    let hides_its_feet = board.has_heights && !board.clears_the_ground(eye, mark, from.top() + 1, to.level);
    let obstacles =
        board.has_obstacles.then(|| worst_between(eye, mark, of_obstacles).max(of_obstacles(mark))).flatten();
    obstacles.max(board.cover_of_corners(eye, mark)).max(hides_its_feet.then_some(Cover::Half))
}
