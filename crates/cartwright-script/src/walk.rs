//! Visits the parts of a game, for passes that treat most of them alike.
//!
//! What each action, value and declaration holds comes from its row in the game file's tables.

use crate::model::*;
use crate::{Buttons, Error, limits};

/// A node of a script's tree.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    Action(&'a Action),
    Value(&'a Value),
    Cond(&'a Cond),
    Place(&'a Place),
}

pub(crate) enum PartMut<'a> {
    Action(&'a mut Action),
    Value(&'a mut Value),
    Cond(&'a mut Cond),
    Place(&'a mut Place),
}

pub(crate) type Visit<'v, 'a> = &'v mut dyn FnMut(Part<'a>);
pub(crate) type VisitMut<'v, 'a> = &'v mut dyn FnMut(PartMut<'a>);

/// Something that may hold parts.
pub(crate) trait Walk {
    /// Visits the outermost parts inside it.
    fn inside<'a>(&'a self, _: Visit<'_, 'a>) {}

    fn inside_mut<'a>(&'a mut self, _: VisitMut<'_, 'a>) {}

    /// Visits it if it is a part, and else what is inside it.
    fn walk<'a>(&'a self, visit: Visit<'_, 'a>) {
        self.inside(visit);
    }

    fn walk_mut<'a>(&'a mut self, visit: VisitMut<'_, 'a>) {
        self.inside_mut(visit);
    }
}

macro_rules! leaves {
    ($($ty:ty),*) => {$(impl Walk for $ty {})*};
}

leaves!(bool, u8, i8, u16, i16, u32, i32, String, Buttons, Source);

macro_rules! containers {
    ($([$($generics:tt)*] $ty:ty: $iter:ident $iter_mut:ident;)*) => {$(
        impl<$($generics)*> Walk for $ty {
            fn inside<'a>(&'a self, visit: Visit<'_, 'a>) {
                self.$iter().for_each(|item| item.walk(visit));
            }

            fn inside_mut<'a>(&'a mut self, visit: VisitMut<'_, 'a>) {
                self.$iter_mut().for_each(|item| item.walk_mut(visit));
            }
        }
    )*};
}

containers! {
    [T: Walk] Vec<T>: iter iter_mut;
    [T: Walk] Option<T>: iter iter_mut;
    [T: Walk] Named<T>: values values_mut;
    [T: Walk, const N: usize] [T; N]: iter iter_mut;
}

impl<T: Walk> Walk for Box<T> {
    fn inside<'a>(&'a self, visit: Visit<'_, 'a>) {
        T::walk(self, visit);
    }

    fn inside_mut<'a>(&'a mut self, visit: VisitMut<'_, 'a>) {
        T::walk_mut(self, visit);
    }
}

impl Walk for Action {
    fn walk<'a>(&'a self, visit: Visit<'_, 'a>) {
        visit(Part::Action(self));
    }

    fn walk_mut<'a>(&'a mut self, visit: VisitMut<'_, 'a>) {
        visit(PartMut::Action(self));
    }
}

impl<'a> Part<'a> {
    /// Calls `visit` with each part directly inside this one, in the order of the game file.
    pub fn children(self, visit: &mut dyn FnMut(Part<'a>)) {
        match self {
            Part::Action(action) => action.step.inside(visit),
            Part::Value(value) => value.inside(visit),
            Part::Cond(cond) => cond.inside(visit),
            Part::Place(place) => place.inside(visit),
        }
    }

    /// Calls `visit` with this part and then, if it returns true, with all inside it in the same way.
    pub fn descend(self, visit: &mut dyn FnMut(Part<'a>) -> bool) {
        if visit(self) {
            self.children(&mut |child| child.descend(visit));
        }
    }

    /// How many actions, values and conditions lie on the longest way down, this one included.
    pub(crate) fn depth(self) -> usize {
        let own = usize::from(!matches!(self, Part::Place(_)));
        let mut deepest = 0;
        self.children(&mut |child| deepest = deepest.max(child.depth()));
        own + deepest
    }
}

impl<'a> PartMut<'a> {
    /// As [`Part::children`].
    pub fn children(self, visit: VisitMut<'_, 'a>) {
        match self {
            PartMut::Action(action) => action.step.inside_mut(visit),
            PartMut::Value(value) => value.inside_mut(visit),
            PartMut::Cond(cond) => cond.inside_mut(visit),
            PartMut::Place(place) => place.inside_mut(visit),
        }
    }
}

pub(crate) fn too_deep() -> Error {
    Error::new(format!(
        "actions and expressions nest more than {} deep",
        limits::NESTING
    ))
}

impl Game {
    /// [`Part::descend`] for every action of every script and placed object.
    #[doc(hidden)]
    pub fn descend<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>) -> bool) {
        self.inside(&mut |part| part.descend(visit));
    }

    /// Calls `visit` with the source of every declaration and action, always in the same order.
    #[doc(hidden)]
    pub fn for_each_source(&mut self, visit: &mut dyn FnMut(&mut Source)) {
        macro_rules! declarations {
            ($($field:ident),*) => {
                $(self.$field.values_mut().for_each(|item| visit(&mut item.source));)*
            };
        }
        declarations!(
            state, vars, arrays, tables, paths, grids, sheets, tilesets, cells
        );
        for strings in self.strings.values_mut() {
            visit(&mut strings.source);
            let pages = strings.texts.iter_mut().flat_map(|text| &mut text.pages);
            pages.for_each(|page| visit(&mut page.source));
        }
        for kind in self.kinds.values_mut() {
            visit(&mut kind.source);
            kind.attrs
                .values_mut()
                .for_each(|attr| visit(&mut attr.source));
            kind.world.walk_mut(&mut |part| action_sources(part, visit));
        }
        self.imports().for_each(|(_, source)| visit(source));
        for rule in &mut self.collisions {
            visit(&mut rule.source);
        }
        for script in self.scripts.values_mut() {
            visit(&mut script.source);
            script
                .actions
                .walk_mut(&mut |part| action_sources(part, visit));
        }
        for scene in &mut self.scenes {
            visit(&mut scene.source);
            for object in &mut scene.objects {
                visit(&mut object.source);
                object
                    .actions
                    .walk_mut(&mut |part| action_sources(part, visit));
            }
        }
    }

    /// The path and the place of each song and effect that is a track of an NSF.
    fn imports(&mut self) -> impl Iterator<Item = (&mut String, &mut Source)> {
        let songs = self.music.values_mut().filter_map(|song| song.import_mut());
        songs.chain(
            self.sounds
                .values_mut()
                .filter_map(|sound| sound.import_mut()),
        )
    }

    /// Calls `visit` with every path of an image, palette or music file, as written in the game.
    #[doc(hidden)]
    pub fn for_each_art_path(&mut self, visit: &mut dyn FnMut(&mut String)) {
        self.imports().for_each(|(path, _)| visit(path));
        let sprites = self
            .kinds
            .values_mut()
            .filter_map(|kind| kind.sprite.as_mut());
        sprites
            .filter(|sprite| !self.sheets.contains_key(*sprite))
            .for_each(&mut *visit);
        self.settings
            .reference_palette
            .iter_mut()
            .for_each(&mut *visit);
        self.sheets
            .values_mut()
            .for_each(|sheet| visit(&mut sheet.image));
        self.tilesets
            .values_mut()
            .for_each(|tileset| visit(&mut tileset.image));
        for scene in &mut self.scenes {
            scene
                .background
                .iter_mut()
                .chain(scene.tilesets.values_mut())
                .chain(scene.world.status_bar.iter_mut().map(|it| &mut it.image))
                .chain(scene.animations.iter_mut().map(|it| &mut it.image))
                .for_each(&mut *visit);
        }
    }
}

fn action_sources(part: PartMut<'_>, visit: &mut dyn FnMut(&mut Source)) {
    if let PartMut::Action(action) = part {
        visit(&mut action.source);
        PartMut::Action(action).children(&mut |child| action_sources(child, visit));
    }
}
