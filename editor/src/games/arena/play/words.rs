//! A match in plain words.

use bankshot_runtime::games::arena::trace::{BotRecord, Verdict};
use bankshot_runtime::games::arena::{Arena, GunStatus};
use bankshot_runtime::{Game as _, Outcome, Ticks, seconds};

pub fn time(ticks: Ticks) -> String {
    format!("{:.1} s", (seconds(ticks) * 10.0).ceil() / 10.0)
}

/// What a bot's gun is doing, in a few words.
pub fn gun(arena: &Arena, bot: &BotRecord) -> String {
    match bot.gun {
        GunStatus::Fired => "fired".to_owned(),
        GunStatus::NoGun => "has no gun".to_owned(),
        GunStatus::NoTarget => "sees no enemy".to_owned(),
        GunStatus::Asleep(left) => format!("wakes in {}", time(left)),
        GunStatus::Reloading(left) => format!("reloading for {}", time(left)),
        GunStatus::AtShellLimit => "at its shell limit".to_owned(),
        GunStatus::Turning => "turning to a shot".to_owned(),
        GunStatus::Reacting(left) => format!("reacting for {}", time(left)),
        GunStatus::Charging(left) => format!("charging for {}", time(left)),
        GunStatus::Frozen(left) => format!("frozen for {}", time(left)),
        GunStatus::Intercepting => "turning to a shell".to_owned(),
        GunStatus::LastStand(left) => format!("blows up in {}", time(left)),
        GunStatus::NoShot => match bot.barrel().map(|ray| ray.verdict) {
            Some(Verdict::Friend(friend)) => format!("holds for {}", arena.roster()[friend].name),
            Some(Verdict::Itself) => "would hit itself".to_owned(),
            Some(Verdict::Mine) => "holds for a mine".to_owned(),
            _ => "has no shot".to_owned(),
        },
    }
}

pub fn result(arena: &Arena) -> String {
    match (arena.outcome(), arena.winner()) {
        (Outcome::Running, _) => String::new(),
        (Outcome::Draw, _) => "Draw".to_owned(),
        (_, Some(team)) if arena.roster().players() == 0 => {
            format!("Last standing: {}", arena.roster().team_name(team))
        }
        (_, Some(team)) if arena.roster().players() > 1 && !arena.winners().is_empty() => {
            format!("Won by {}", arena.roster().team_name(team))
        }
        (Outcome::Won, _) => "You won".to_owned(),
        (Outcome::Lost, _) => "You lost".to_owned(),
    }
}

pub fn goal(arena: &Arena) -> String {
    let (mission, roster) = (arena.mission(), arena.roster());
    let enemies = arena.hostiles().filter(|it| it.is_alive() || it.due.is_some()).count();
    let main = match mission.survive_time {
        _ if mission.has_exit => "Reach the exit".to_owned(),
        Some(time) => format!("Hold out for {} seconds", seconds(time).round()),
        None if mission.has_waves => "Last as long as you can".to_owned(),
        None if roster.players() > 1 && roster.entrants().len() == roster.players() => {
            "Be the last one standing".to_owned()
        }
        None => format!("Destroy {}", crate::widgets::counted(enemies, "enemy tank")),
    };
    let ward = roster
        .entrants()
        .iter()
        .skip(roster.players())
        .any(|it| it.settings.protected)
        .then_some(", and keep your ally alive");
    let limit = mission.time_limit.map(|time| format!(" within {} seconds", seconds(time).round()));
    format!("{main}{}{}", limit.unwrap_or_default(), ward.unwrap_or_default())
}
