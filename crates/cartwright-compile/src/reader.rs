//! Reads a game's state out of the console's RAM.

use crate::worlds::WorldMap;
use cartwright_runtime::constants::WON;
use cartwright_script::{ObjectSnapshot, Reading, Snapshot, Status, model::Type};
use std::{ops::Range, sync::Arc};

/// Where a value lies. An array's items, or a kind's slots, follow each address.
#[derive(Clone, Debug)]
pub(crate) struct Stored {
    pub name: String,
    pub ty: Type,
    pub low: u16,
    pub high: u16,
}

#[derive(Clone, Debug)]
pub(crate) struct KindMap {
    pub name: String,
    pub slots: Range<usize>,
    /// Addressed from slot 0.
    pub attrs: Vec<Stored>,
    pub look: LookMap,
    /// For each sheet that it can show, the numbers of its looks and where the map lists them.
    pub sheets: Vec<(Range<usize>, usize)>,
}

#[derive(Clone, Debug)]
pub(crate) enum LookMap {
    Fixed(u8),
    Column(u16),
}

#[derive(Clone, Debug)]
pub(crate) struct GridMap {
    pub name: String,
    pub cells: u16,
    pub stride: usize,
    pub width: usize,
    pub height: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct StateMap {
    pub frame: u16,
    pub status: u16,
    pub scene: u16,
    pub scene_entries: u16,
    pub spawn_count: u16,
    pub dropped_spawns: u16,
    pub next_object: u16,
    pub object_x: u16,
    pub object_y: u16,
    pub world: Option<WorldMap>,
    pub state: Vec<Stored>,
    pub vars: Vec<Stored>,
    pub arrays: Vec<(Stored, usize)>,
    pub grids: Vec<GridMap>,
    /// Each scene's name and kinds.
    pub scenes: Vec<(String, Vec<KindMap>)>,
    /// For each look, the declared sheet and its frame or cycle.
    pub looks: Vec<Option<(String, u8)>>,
}

/// Turns the console's RAM into [`Snapshot`]s. The ROM stores no ids, so a reader counts them, and
/// must see the RAM after every tick from tick 0.
#[derive(Clone, Debug)]
pub struct Reader {
    map: Arc<StateMap>,
    ids: Vec<Option<u64>>,
    next_id: u64,
    frame: u64,
    scene_entries: u8,
    spawn_count: u8,
}

struct Ram<'a>(&'a [u8]);

impl Ram<'_> {
    fn byte(&self, base: u16, index: usize) -> u8 {
        self.0.get(usize::from(base) + index).copied().unwrap_or(0)
    }

    fn word(&self, base: u16) -> u16 {
        u16::from_le_bytes([self.byte(base, 0), self.byte(base, 1)])
    }

    fn integer(&self, stored: &Stored, index: usize) -> i32 {
        let bytes = [self.byte(stored.low, index), self.byte(stored.high, index)];
        match stored.ty {
            Type::U8 | Type::Ref(_) => bytes[0].into(),
            Type::I8 => (bytes[0] as i8).into(),
            Type::U16 => u16::from_le_bytes(bytes).into(),
            Type::I16 => i16::from_le_bytes(bytes).into(),
        }
    }
}

impl Reader {
    pub(crate) fn new(map: Arc<StateMap>) -> Reader {
        Reader {
            map,
            ids: vec![None; 256],
            next_id: 0,
            frame: 0,
            scene_entries: 0,
            spawn_count: 0,
        }
    }

    /// The state in `ram`, the console's 2 KB as a tick left it.
    pub fn read(&mut self, ram: &[u8]) -> Snapshot {
        let ram = Ram(ram);
        let slots = self.count_ids(&ram);
        let map = &*self.map;
        self.frame += u64::from(ram.word(map.frame).wrapping_sub(self.frame as u16));
        let scene = map.scenes.get(usize::from(ram.byte(map.scene, 0)));
        let kinds = scene.map_or(&[][..], |(_, kinds)| kinds);

        let mut snapshot = Snapshot::default();
        snapshot.frame = self.frame;
        snapshot.status = match ram.byte(map.status, 0) {
            0 => Status::Playing,
            WON => Status::Won,
            _ => Status::Lost,
        };
        snapshot.dropped_spawns = ram.word(map.dropped_spawns);
        snapshot.scene = scene
            .filter(|_| map.scenes.len() > 1)
            .map(|(name, _)| name.clone());
        let scene_number = usize::from(ram.byte(map.scene, 0));
        snapshot.world = (map.world.as_ref()).and_then(|world| world.read(ram.0, scene_number));
        snapshot.objects = slots
            .iter()
            .map(|&slot| self.object(&ram, kinds, slot))
            .collect();
        snapshot.vars = map
            .vars
            .iter()
            .map(|var| self.reading(&ram, var, 0))
            .collect();
        for state in &map.state {
            snapshot
                .state
                .insert(state.name.clone(), ram.integer(state, 0));
        }
        for (array, len) in &map.arrays {
            let items = (0..*len).map(|index| ram.integer(array, index));
            snapshot.arrays.insert(array.name.clone(), items.collect());
        }
        for grid in &map.grids {
            let row = |y| {
                (0..grid.width)
                    .map(|x| ram.byte(grid.cells, grid.stride * y + x) & 15)
                    .collect()
            };
            snapshot
                .grids
                .insert(grid.name.clone(), (0..grid.height).map(row).collect());
        }
        snapshot
    }

    /// The id of the object that was in a slot when the RAM was last read.
    #[doc(hidden)]
    pub fn id_in_slot(&self, slot: usize) -> Option<u64> {
        *self.ids.get(slot)?
    }

    /// Gives ids to the objects that are new, and returns all slots in creation order.
    fn count_ids(&mut self, ram: &Ram) -> Vec<usize> {
        let next = |&slot: &usize| Some(ram.byte(self.map.next_object, slot).into());
        let list = std::iter::successors(Some(0), next).skip(1);
        let slots: Vec<usize> = list.take_while(|&slot| slot != 0).take(255).collect();

        let spawn_count = ram.byte(self.map.spawn_count, 0);
        let spawned =
            spawn_count.wrapping_sub(std::mem::replace(&mut self.spawn_count, spawn_count));
        let entries = ram.byte(self.map.scene_entries, 0);
        let mut old = std::mem::replace(&mut self.ids, vec![None; 256]);
        if std::mem::replace(&mut self.scene_entries, entries) != entries {
            // What was spawned in the old scene's last frame took ids, but was never seen.
            self.next_id += u64::from(spawned.wrapping_sub(slots.len() as u8));
            old.fill(None);
        }
        for &slot in &slots {
            self.ids[slot] = old[slot].or(Some(self.next_id));
            self.next_id += u64::from(old[slot].is_none());
        }
        slots
    }

    fn object(&self, ram: &Ram, kinds: &[KindMap], slot: usize) -> ObjectSnapshot {
        let mut object = ObjectSnapshot::default();
        object.id = self.ids[slot].unwrap_or_default();
        object.x = ram.byte(self.map.object_x, slot);
        object.y = ram.byte(self.map.object_y, slot);
        if let Some(world) = &self.map.world {
            object.high_bytes = world.high_bytes.map(|column| ram.byte(column, slot));
        }
        if let Some(kind) = kinds.iter().find(|kind| kind.slots.contains(&slot)) {
            object.kind = kind.name.clone();
            object.attrs = kind
                .attrs
                .iter()
                .map(|attr| self.reading(ram, attr, slot))
                .collect();
            let look = match kind.look {
                LookMap::Fixed(look) => look,
                LookMap::Column(column) => ram.byte(column, slot),
            };
            let look = usize::from(look);
            let sheet = kind.sheets.iter().find(|(looks, _)| looks.contains(&look));
            object.look =
                sheet.and_then(|(looks, at)| self.map.looks[at + look - looks.start].clone());
        }
        object
    }

    fn reading(&self, ram: &Ram, stored: &Stored, index: usize) -> (String, Reading) {
        let value = ram.integer(stored, index);
        let reading = match stored.ty {
            // A reference to a free slot is a fault, and must not pass for an empty one.
            Type::Ref(_) if value != 0 => Reading::Ref(self.ids[value as usize].or(Some(u64::MAX))),
            Type::Ref(_) => Reading::Ref(None),
            _ => Reading::Int(value),
        };
        (stored.name.clone(), reading)
    }
}
