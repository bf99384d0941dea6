use crate::ItemId;

/// A list whose members keep their ids through edits, so that saving can find their lines.
#[derive(Clone, Debug)]
pub struct Items<T> {
    list: Vec<(ItemId, T)>,
    next_id: u32,
}

impl<T> Default for Items<T> {
    fn default() -> Self {
        Self { list: Vec::new(), next_id: 0 }
    }
}

impl<T: PartialEq> PartialEq for Items<T> {
    /// Ids are no part of what a level says.
    fn eq(&self, other: &Self) -> bool {
        self.values().eq(other.values())
    }
}

impl<T> Items<T> {
    pub fn iter(
        &self,
    ) -> impl ExactSizeIterator<Item = (ItemId, &T)> + DoubleEndedIterator + Clone {
        self.list.iter().map(|(id, item)| (*id, item))
    }

    pub fn values(&self) -> impl ExactSizeIterator<Item = &T> + Clone {
        self.list.iter().map(|(_, item)| item)
    }

    pub fn get(&self, id: ItemId) -> Option<&T> {
        self.iter().find(|(other, _)| *other == id).map(|(_, item)| item)
    }

    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.list.iter_mut().map(|(_, item)| item)
    }

    /// How many at the front are `before`, in a list that is ordered that way.
    pub(crate) fn partition_point(&self, before: impl Fn(&T) -> bool) -> usize {
        self.list.partition_point(|(_, item)| before(item))
    }

    pub(crate) fn find_mut(&mut self, wanted: impl Fn(ItemId, &T) -> bool) -> Option<&mut T> {
        self.list.iter_mut().find(|(id, item)| wanted(*id, item)).map(|(_, item)| item)
    }

    pub(crate) fn insert(&mut self, place: usize, item: T) -> ItemId {
        self.list.insert(place, (ItemId(self.next_id), item));
        self.next_id += 1;
        ItemId(self.next_id - 1)
    }

    pub(crate) fn push(&mut self, item: T) -> ItemId {
        self.insert(self.list.len(), item)
    }

    pub(crate) fn retain(&mut self, mut wanted: impl FnMut(ItemId, &T) -> bool) {
        self.list.retain(|(id, item)| wanted(*id, item));
    }
}
