//! The frames and tags of an Aseprite file.

#[derive(Clone)]
pub(crate) struct Timeline {
    /// Of each frame. The frames lie side by side in the picture.
    pub milliseconds: Vec<u16>,
    pub tags: Vec<Tag>,
}

#[derive(Clone)]
pub(crate) struct Tag {
    pub name: String,
    /// The frames of one round, in the order they are shown.
    pub order: Vec<usize>,
}
