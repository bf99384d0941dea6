use super::Aabb;

/// A bounding volume hierarchy over boxes that never move. Its size depends on how many they are,
/// however large each one is.
#[derive(Clone, Debug)]
pub struct BoxTree {
    /// Depth first, so a search is one forward pass that skips the subtrees it rejects.
    nodes: Vec<Node>,
}

#[derive(Clone, Debug)]
struct Node {
    bounds: Aabb,
    /// The box's index, on a leaf.
    leaf: Option<usize>,
    /// The node after this one's subtree.
    end: usize,
}

impl BoxTree {
    pub fn new(boxes: impl Iterator<Item = Aabb>) -> Self {
        let mut tree = Self { nodes: Vec::new() };
        tree.grow(&mut boxes.enumerate().collect::<Vec<_>>());
        tree
    }

    fn grow(&mut self, boxes: &mut [(usize, Aabb)]) {
        let Some(bounds) = boxes.iter().map(|(_, it)| *it).reduce(Aabb::union) else { return };
        let leaf = (boxes.len() == 1).then_some(boxes[0].0);
        self.nodes.push(Node { bounds, leaf, end: self.nodes.len() + 2 * boxes.len() - 1 });
        if leaf.is_none() {
            let longest = (bounds.max - bounds.min).max_position();
            boxes.sort_by(|(_, a), (_, b)| {
                (a.min + a.max)[longest].total_cmp(&(b.min + b.max)[longest])
            });
            let (near, far) = boxes.split_at_mut(boxes.len() / 2);
            self.grow(near);
            self.grow(far);
        }
    }

    /// The index of every box whose bounds, and those of the groups it is in, are `wanted`.
    #[inline]
    pub fn find(&self, wanted: impl Fn(Aabb) -> bool) -> impl Iterator<Item = usize> {
        let mut at = 0;
        std::iter::from_fn(move || {
            loop {
                let node = self.nodes.get(at)?;
                let enter = wanted(node.bounds);
                at = if enter { at + 1 } else { node.end };
                if enter && node.leaf.is_some() {
                    return node.leaf;
                }
            }
        })
    }
}
