use std::sync::Arc;

use crate::ItemId;

/// A longer run is cut in two.
const LONGEST_RUN: usize = 48;

/// A list whose members keep their ids through edits, so that saving can find their lines.
///
/// It is kept in short runs. Clones share the runs that neither has changed, which keeps an undo
/// step in proportion to its edit.
#[derive(Clone, Debug)]
pub struct Items<T> {
    runs: Arc<Vec<Run<T>>>,
    next_id: u32,
}

/// Never empty.
type Run<T> = Arc<Vec<(ItemId, T)>>;

impl<T> Default for Items<T> {
    fn default() -> Self {
        Self { runs: Arc::default(), next_id: 0 }
    }
}

impl<T: Clone + PartialEq> PartialEq for Items<T> {
    /// Ids are no part of what a level says.
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.runs, &other.runs) || self.values().eq(other.values())
    }
}

impl<T: Clone> Items<T> {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (ItemId, &T)> + Clone {
        self.runs.iter().flat_map(|run| run.iter()).map(|(id, item)| (*id, item))
    }

    pub fn values(&self) -> impl Iterator<Item = &T> + Clone {
        self.iter().map(|(_, item)| item)
    }

    pub fn count(&self) -> usize {
        self.runs.iter().map(|run| run.len()).sum()
    }

    pub fn get(&self, id: ItemId) -> Option<&T> {
        self.iter().find(|(other, _)| *other == id).map(|(_, item)| item)
    }

    /// How many at the front are `before`, in a list that is ordered that way.
    pub(crate) fn partition_point(&self, before: impl Fn(&T) -> bool) -> usize {
        let whole = self.runs.partition_point(|run| before(&run[run.len() - 1].1));
        let part = self.runs.get(whole).map_or(0, |run| run.partition_point(|it| before(&it.1)));
        self.runs[..whole].iter().map(|run| run.len()).sum::<usize>() + part
    }

    pub(crate) fn find_mut(&mut self, wanted: impl Fn(ItemId, &T) -> bool) -> Option<&mut T> {
        let (run, place) = self.runs.iter().enumerate().find_map(|(index, run)| {
            Some((index, run.iter().position(|(id, item)| wanted(*id, item))?))
        })?;
        Some(&mut Arc::make_mut(&mut Arc::make_mut(&mut self.runs)[run])[place].1)
    }

    /// Puts whatever `changed` returns in the place of each item.
    pub(crate) fn update(&mut self, changed: impl Fn(&T) -> Option<T>) {
        for run in Arc::make_mut(&mut self.runs) {
            for place in 0..run.len() {
                if let Some(item) = changed(&run[place].1) {
                    Arc::make_mut(run)[place].1 = item;
                }
            }
        }
    }

    pub(crate) fn insert(&mut self, mut place: usize, item: T) -> ItemId {
        let (id, runs, mut index) = (ItemId(self.next_id), Arc::make_mut(&mut self.runs), 0);
        self.next_id += 1;
        runs.resize_with(runs.len().max(1), Run::default);
        while place > runs[index].len() {
            (place, index) = (place - runs[index].len(), index + 1);
        }
        let run = Arc::make_mut(&mut runs[index]);
        run.insert(place, (id, item));
        if run.len() > LONGEST_RUN {
            let tail = run.split_off(LONGEST_RUN / 2);
            runs.insert(index + 1, Arc::new(tail));
        }
        id
    }

    pub(crate) fn push(&mut self, item: T) -> ItemId {
        self.insert(self.count(), item)
    }

    pub(crate) fn retain(&mut self, wanted: impl Fn(ItemId, &T) -> bool) {
        if self.iter().all(|(id, item)| wanted(id, item)) {
            return;
        }
        Arc::make_mut(&mut self.runs).retain_mut(|run| {
            if !run.iter().all(|(id, item)| wanted(*id, item)) {
                Arc::make_mut(run).retain(|(id, item)| wanted(*id, item));
            }
            !run.is_empty()
        });
    }
}
