//! Searches over the objects of a kind.

use super::{Actions, Kind, Ref, action, shallow_value};
use crate::model::{self, Action, Cond, Rank, Step, Value};

/// The objects of a kind, oldest first and without the searcher, perhaps narrowed by range and by a condition.
///
/// In a filter, a rank and the actions of [`for_each`], the kind's attributes are the candidate's.
///
/// ```
/// # use cartwright_script::prelude::*;
/// # let mut game = GameBuilder::new();
/// # let bee = game.kind("bee").max(8).declare();
/// # let bird = game.kind("bird").declare();
/// # let honey = game.attr::<u8>(bee, "honey", 0);
/// # let prey = game.ref_attr(bird, "prey", bee);
/// let aim = prey.set(bee.within(48).filter(honey.gt(0)).highest(honey));
/// let finish = when(bee.count().eq(0), win());
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Search(model::Search);

impl<K: Into<Kind>> From<K> for Search {
    fn from(kind: K) -> Search {
        Search(model::Search {
            kind: kind.into().0.into(),
            within: None,
            filter: None,
        })
    }
}

macro_rules! searches {
    ($($search:ty),*) => {$(
        impl $search {
            fn search(&self) -> model::Search {
                Search::from(Clone::clone(self)).0
            }

            fn best(&self, by: Rank) -> Ref {
                Ref(shallow_value(Value::Best { search: self.search(), by }))
            }

            /// Only those within `radius` pixels, 0 to 255, of the searcher.
            pub fn within(&self, radius: impl Into<Value>) -> Search {
                Search(model::Search { within: Some(Box::new(radius.into())), ..self.search() })
            }

            /// Only those for which `cond` holds, as well as any earlier filter.
            pub fn filter(&self, cond: impl Into<Cond>) -> Search {
                let mut search = self.search();
                let cond = match search.filter {
                    Some(earlier) => *earlier & cond,
                    None => cond.into(),
                };
                search.filter = Some(Box::new(cond));
                Search(search)
            }

            /// How many there are.
            pub fn count(&self) -> Value {
                shallow_value(Value::Count(self.search()))
            }

            /// The one for which `rank` is highest, or nobody. The oldest wins a tie.
            pub fn highest(&self, rank: impl Into<Value>) -> Ref {
                self.best(Rank::Highest(Box::new(rank.into())))
            }

            /// The one for which `rank` is lowest, or nobody. The oldest wins a tie.
            pub fn lowest(&self, rank: impl Into<Value>) -> Ref {
                self.best(Rank::Lowest(Box::new(rank.into())))
            }

            /// The one nearest to the searcher, or nobody.
            pub fn nearest(&self) -> Ref {
                self.best(Rank::Nearest)
            }

            /// The one farthest from the searcher, or nobody.
            pub fn farthest(&self) -> Ref {
                self.best(Rank::Farthest)
            }

            /// The one that was created first, or nobody.
            pub fn oldest(&self) -> Ref {
                self.highest(0)
            }
        }
    )*};
}

searches!(Kind, Search);

/// Runs instant actions for each object found.
///
/// They may not wait, move, flood, loop for ever, branch with `parallel` or `race`, or search again.
///
/// ```
/// # use cartwright_script::prelude::*;
/// # let mut game = GameBuilder::new();
/// # let bee = game.kind("bee").max(8).declare();
/// # let honey = game.attr::<u8>(bee, "honey", 0);
/// let splash = for_each(bee.within(24), honey.sub(2));
/// ```
#[track_caller]
pub fn for_each(search: impl Into<Search>, actions: impl Actions) -> Action {
    action(Step::ForEach {
        search: search.into().0,
        actions: actions.into_list(),
    })
}
