//! Names for the things on a stage.

/// A number that a [`Stage`](crate::Stage) hands out once and never again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(u64);

impl Id {
    /// Steps this counter, and returns the id it reaches. This is all that a stage needs to mint ids.
    pub fn advance(&mut self) -> Id {
        self.0 += 1;
        *self
    }
}

/// Names a mesh on a stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MeshId(pub(crate) Id);

/// Names a texture on a stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextureId(pub(crate) Id);

/// Names a material on a stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MaterialId(pub(crate) Id);

/// Names an instance from one frame to the next, so that its motion can be measured.
///
/// The caller chooses these. Within a frame each should be unique: repeats are drawn, and told apart by their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InstanceId(pub u64);
