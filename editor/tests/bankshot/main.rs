//! The product as people meet it: through the window and the command line.
#![cfg(test)]

mod artillery;
mod command_line;
mod devices;
mod editing;
mod files;
mod hover;
mod imports;
mod invaders;
mod lab;
mod lan;
mod manual;
mod mishaps;
mod packs;
mod playing;
mod recovery;
mod schema;
mod selecting;
mod stored;
mod tabs;
mod tools;
mod window;
mod workbench;

/// An open room, with a bot that can see the player.
const DUEL: &str = "format = 1
game = 'arena'
name = 'Duel'

[board]
tiles = '''
............
............
............
......#.....
............
............
'''

[[player]]
at = [1.5, 1.5]

# The guard.
[[bot]]
preset = 'green'
at = [10.5, 1.5]
heading = 180
wake_time = 3
";
