//! Where the panes are docked. The settings file holds a [`Layout`], so its names never change.

use egui_tiles::{Container, Linear, LinearDir, Tabs, Tile, TileId, Tiles, Tree};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pane {
    Match,
    Legend,
    Timeline,
    Plots,
    Why,
    Axes,
    Tune,
    Checks,
}

impl Pane {
    pub fn title(self) -> &'static str {
        match self {
            Self::Match => "Match",
            Self::Legend => "Legend",
            Self::Timeline => "Timeline",
            Self::Plots => "Plots",
            Self::Why => "Why",
            Self::Axes => "SAT inspector",
            Self::Tune => "Tune",
            Self::Checks => "Checks",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    Pane(Pane),
    Tabs {
        active: usize,
        tabs: Vec<Self>,
    },
    /// Each part with its share of the room.
    Row(Vec<(f32, Self)>),
    Column(Vec<(f32, Self)>),
}

impl Default for Layout {
    fn default() -> Self {
        let tabs = |panes: &[Pane]| Self::Tabs {
            active: 0,
            tabs: panes.iter().copied().map(Self::Pane).collect(),
        };
        let top = Self::Row(vec![(24.0, tabs(&[Pane::Legend])), (76.0, tabs(&[Pane::Match]))]);
        let bottom = Self::Row(vec![(62.0, tabs(&[Pane::Timeline])), (38.0, tabs(&[Pane::Plots]))]);
        let side =
            vec![(52.0, tabs(&[Pane::Why, Pane::Axes])), (48.0, tabs(&[Pane::Tune, Pane::Checks]))];
        Self::Row(vec![
            (76.0, Self::Column(vec![(71.0, top), (29.0, bottom)])),
            (24.0, Self::Column(side)),
        ])
    }
}

impl Layout {
    /// With every pane exactly once, whatever a stored layout lacks or repeats.
    pub fn tree(&self) -> Tree<Pane> {
        let mut tiles = Tiles::default();
        let mut root = self.insert(&mut tiles);
        let mut all = Tiles::default();
        Self::default().insert(&mut all);
        let mut missing: Vec<_> =
            all.iter().filter_map(|(id, _)| Some((id.0, *all.get_pane(id)?))).collect();
        missing.retain(|(_, pane)| tiles.find_pane(pane).is_none());
        missing.sort_by_key(|(order, _)| *order);
        if !missing.is_empty() {
            let tabs = missing.into_iter().map(|(_, pane)| tiles.insert_pane(pane)).collect();
            let both = [root, tiles.insert_tab_tile(tabs)];
            root = tiles.insert_container(Linear::new_binary(LinearDir::Horizontal, both, 0.8));
        }
        Tree::new("workbench", root, tiles)
    }

    fn insert(&self, tiles: &mut Tiles<Pane>) -> TileId {
        match self {
            Self::Pane(pane) if tiles.find_pane(pane).is_some() => {
                tiles.insert_tab_tile(Vec::new())
            }
            Self::Pane(pane) => tiles.insert_pane(*pane),
            Self::Tabs { active, tabs } => {
                let mut tabs = Tabs::new(tabs.iter().map(|tab| tab.insert(tiles)).collect());
                tabs.active = tabs.children.get(*active).copied();
                tiles.insert_container(tabs)
            }
            Self::Row(parts) | Self::Column(parts) => {
                let is_row = matches!(self, Self::Row(_));
                let mut line = Linear::new(
                    if is_row { LinearDir::Horizontal } else { LinearDir::Vertical },
                    Vec::new(),
                );
                // A newly docked pane gets a share of 1, so that must be the mean.
                let mean = parts.iter().map(|(share, _)| share.clamp(0.01, 100.0)).sum::<f32>()
                    / parts.len() as f32;
                for (share, part) in parts {
                    let id = part.insert(tiles);
                    line.add_child(id);
                    line.shares.set_share(id, share.clamp(0.01, 100.0) / mean);
                }
                tiles.insert_container(line)
            }
        }
    }

    pub fn of(tree: &Tree<Pane>) -> Option<Self> {
        Self::at(&tree.tiles, tree.root()?)
    }

    fn at(tiles: &Tiles<Pane>, id: TileId) -> Option<Self> {
        Some(match tiles.get(id)? {
            Tile::Pane(pane) => Self::Pane(*pane),
            Tile::Container(Container::Linear(line)) => {
                let parts = line
                    .children
                    .iter()
                    .filter_map(|&id| Some((line.shares[id], Self::at(tiles, id)?)));
                (if line.dir == LinearDir::Horizontal { Self::Row } else { Self::Column })(
                    parts.collect(),
                )
            }
            Tile::Container(tabs) => {
                let is_active =
                    |id: &TileId| matches!(tabs, Container::Tabs(tabs) if tabs.is_active(*id));
                let active = tabs.children().position(is_active).unwrap_or_default();
                Self::Tabs {
                    active,
                    tabs: tabs.children().filter_map(|&id| Self::at(tiles, id)).collect(),
                }
            }
        })
    }
}
