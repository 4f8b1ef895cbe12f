//! Changes made from outside the game, to set up a test or try a balance.

use crate::program::{NOBODY, Range, Slot, find, require_integer, require_reference};
use crate::world::reference_to;
use crate::{Error, Simulator};

/// A value that its place cannot hold is refused, not clamped.
impl Simulator {
    pub fn set_state(&mut self, state: impl AsRef<str>, value: i32) -> Result<(), Error> {
        let slot = find(&self.program.state, "state", state.as_ref())?.1;
        put(&mut self.world.globals, slot, state.as_ref(), value)
    }

    pub fn set_var(&mut self, var: impl AsRef<str>, value: i32) -> Result<(), Error> {
        let slot = find(&self.program.vars, "variable", var.as_ref())?.1;
        put(&mut self.world.globals, slot, var.as_ref(), value)
    }

    /// Makes a variable refer to the object with this id, or to nobody.
    pub fn set_var_target(
        &mut self,
        var: impl AsRef<str>,
        target: Option<u64>,
    ) -> Result<(), Error> {
        let slot = find(&self.program.vars, "variable", var.as_ref())?.1;
        self.world.globals[slot.index] = self.reference_for(slot, var.as_ref(), target)?;
        Ok(())
    }

    pub fn set_item(
        &mut self,
        array: impl AsRef<str>,
        index: usize,
        value: i32,
    ) -> Result<(), Error> {
        let slot = self.item_slot(array.as_ref(), index)?;
        put(&mut self.world.globals, &slot, array.as_ref(), value)
    }

    pub fn set_cell(&mut self, grid: impl AsRef<str>, at: [u8; 2], value: u8) -> Result<(), Error> {
        let (grid, cell) = self.cell_address(grid.as_ref(), at)?;
        Range::CELL.require("value", value.into())?;
        self.world.grids[grid].cells[cell].value = value;
        Ok(())
    }

    pub fn set_attr(&mut self, id: u64, attr: impl AsRef<str>, value: i32) -> Result<(), Error> {
        let index = self.require_object(id)?;
        let object = &mut self.world.objects[index];
        let slot = self.program.attr(object.kind, attr.as_ref())?;
        put(&mut object.fields, &slot, attr.as_ref(), value)
    }

    /// Makes an attribute refer to the object with the id `target`, or to nobody.
    pub fn set_attr_target(
        &mut self,
        id: u64,
        attr: impl AsRef<str>,
        target: Option<u64>,
    ) -> Result<(), Error> {
        let index = self.require_object(id)?;
        let slot = self
            .program
            .attr(self.world.objects[index].kind, attr.as_ref())?;
        self.world.objects[index].fields[slot.index] =
            self.reference_for(&slot, attr.as_ref(), target)?;
        Ok(())
    }

    pub fn set_position(&mut self, id: u64, position: [u8; 2]) -> Result<(), Error> {
        let index = self.require_object(id)?;
        self.world.objects[index].fields[..2].copy_from_slice(&position.map(i64::from));
        Ok(())
    }

    /// As [`Simulator::set_position`], for an object whose position has 16 bits.
    pub fn set_world_position(&mut self, id: u64, position: [u16; 2]) -> Result<(), Error> {
        let index = self.require_object(id)?;
        let range = self.program.kinds[self.world.objects[index].kind].positions;
        let [x, y] = position.map(|side| range.require("a position", side.into()));
        self.world.objects[index].fields[..2].copy_from_slice(&[x?, y?]);
        Ok(())
    }

    /// As the `seed` action.
    pub fn set_seed(&mut self, seed: u16) {
        self.world.random = seed.max(1);
    }

    /// Removes an object at once.
    pub fn despawn(&mut self, id: u64) -> Result<(), Error> {
        let index = self.require_object(id)?;
        self.world.objects.remove(index);
        Ok(())
    }

    /// Enters a scene at once, as if the latest frame had asked for it. Restarts a stopped game.
    pub fn enter_scene(&mut self, scene: impl AsRef<str>) -> Result<(), Error> {
        let scene = find(&self.program.scenes, "scene", scene.as_ref())?.0;
        self.frame_in_progress().enter_scene(scene);
        Ok(())
    }

    fn require_object(&self, id: u64) -> Result<usize, Error> {
        self.world
            .index_of(id)
            .ok_or_else(|| Error::unknown("object", id))
    }

    fn reference_for(&self, slot: &Slot, name: &str, target: Option<u64>) -> Result<i64, Error> {
        let kind = require_reference(slot, name)?;
        let Some(id) = target else { return Ok(NOBODY) };
        if self.world.objects[self.require_object(id)?].kind != kind {
            return Err(Error::WrongType {
                name: name.into(),
                is: "a reference to another kind",
            });
        }
        Ok(reference_to(id))
    }
}

fn put(words: &mut [i64], slot: &Slot, name: &str, value: i32) -> Result<(), Error> {
    require_integer(slot, name)?;
    words[slot.index] = slot.range.require("value", value.into())?;
    Ok(())
}
