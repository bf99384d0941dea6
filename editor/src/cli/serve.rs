use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

use bankshot_levels::LevelError;
use bankshot_runtime::Ticks;
use bankshot_runtime::net::{self, Host, HostOptions, Order};
use serde_json::json;

use super::source::LevelPath;
use super::{Failure, output, sim};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: LevelPath,
    /// Where to listen: an address, with or without a port
    #[arg(long, value_name = "ADDRESS", default_value = "0.0.0.0:11501", value_parser = address)]
    bind: SocketAddr,
    /// The port that searches come to
    #[arg(long, value_name = "PORT", default_value_t = net::DISCOVERY_PORT)]
    discovery_port: u16,
    /// End a match at this tick, of which there are 60 in a second
    #[arg(long, value_name = "T")]
    ticks: Option<Ticks>,
    /// Stop after this many matches [default: 1 with --ticks, and else go on until Ctrl+C]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    matches: Option<u32>,
    /// The seed of the first match
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// What the lobby calls this host
    #[arg(long, default_value = "Server")]
    name: String,
    /// What players must know to join
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true, value_parser = passphrase)]
    passphrase: String,
    /// Let players of Hover reset tanks, nuke the map and rebuild the towers
    #[arg(long)]
    allow_mischief: bool,
    /// Save the last match as a .replay file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print one JSON object at the end
    #[arg(long)]
    json: bool,
}

fn address(typed: &str) -> Result<SocketAddr, &'static str> {
    typed
        .parse()
        .or_else(|_| typed.parse::<IpAddr>().map(|it| SocketAddr::new(it, net::GAME_PORT)))
        .or(Err("give one like 192.168.1.5 or 127.0.0.1:11501"))
}

fn passphrase(typed: &str) -> Result<String, String> {
    let most = net::PASSPHRASE_CHARS;
    (typed.chars().count() <= most)
        .then(|| typed.to_owned())
        .ok_or(format!("give at most {most} characters"))
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (pack, bind) = (arguments.source.pack()?, arguments.bind);
    sim::check_replay_name(arguments.record.as_deref())?;
    let options = HostOptions {
        first: arguments.source.index_in(&pack)?,
        levels: pack.levels.iter().map(|it| it.opened.level.clone()).collect(),
        address: bind,
        discovery_port: arguments.discovery_port,
        name: arguments.name.clone(),
        passphrase: arguments.passphrase.clone(),
        allows_mischief: arguments.allow_mischief,
        seed: arguments.seed,
        most_matches: arguments.matches.or(arguments.ticks.map(|_| 1)),
        most_ticks: arguments.ticks,
    };
    let host = Host::start(options, None).map_err(|error| crate::lan::not_hosted(bind, &error))?;
    output::remark("note", format_args!("listening on {}", host.address));
    if host.discovery.is_none() {
        output::remark(
            "note",
            format_args!(
                "port {} is taken, so players must join by address",
                arguments.discovery_port
            ),
        );
    }
    let orders = host.orders.clone();
    // Without the handler Ctrl+C still ends it, only with no report.
    _ = ctrlc::set_handler(move || _ = orders.send(Order::Stop));
    host.news.iter().for_each(|line| output::remark("note", line));
    let report = host.finish().ok_or_else(|| {
        LevelError::new("the match stopped unexpectedly", "Report it, with the level.")
    })?;
    let mut result = json!({"outcome": report.table.outcome(), "ticks": report.table.tick(), "hash": format!("{:016x}", report.table.hash())});
    report
        .table
        .summary()
        .as_object()
        .into_iter()
        .flatten()
        .for_each(|(key, value)| result[key] = value.clone());
    result["players"] =
        report.players.iter().map(|(name, shots)| json!({"name": name, "shots": shots})).collect();
    if arguments.json { output::json(&result) } else { output::fields(&result) }?;
    Ok(arguments.record.iter().try_for_each(|path| report.table.save_replay(path))?)
}
