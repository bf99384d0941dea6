//! From the user's settings to open sockets. Looking up a name can be slow, so no window waits on this.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs as _};

use bankshot_levels::{AnyLevel, LevelError};
use bankshot_runtime::net::{self, AnyTable, Client, Hello, Host, HostOptions};
use serde::{Deserialize, Serialize};

/// The settings file holds these, so their names never change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Network {
    pub name: String,
    /// Where a host listens, and where a search is sent.
    pub listen_on: String,
    pub search: String,
    pub discovery_port: u16,
    pub game_port: u16,
    pub player_port: u16,
}

impl Default for Network {
    fn default() -> Self {
        let [name, listen_on, search] = ["Player", "0.0.0.0", "255.255.255.255"].map(str::to_owned);
        Self {
            name,
            listen_on,
            search,
            discovery_port: net::DISCOVERY_PORT,
            game_port: net::GAME_PORT,
            player_port: net::PLAYER_PORT,
        }
    }
}

/// An address or a name, with `port` unless it has its own.
fn resolve(typed: &str, port: u16) -> Result<SocketAddr, LevelError> {
    let found = typed.trim().to_socket_addrs().or_else(|_| (typed.trim(), port).to_socket_addrs());
    found.ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6)).ok_or_else(|| {
        LevelError::new(
            format!("`{}` is not an address", typed.trim()),
            "Write one like 192.168.1.5, or 192.168.1.5:11501.",
        )
    })
}

pub fn not_hosted(address: SocketAddr, error: &io::Error) -> LevelError {
    LevelError::new(
        format!("cannot listen on {address}: {error}"),
        "Give an address of this machine, and a port that is free.",
    )
}

/// What a host plays: any match that is running, and the levels in turn from the first.
pub struct Programme {
    pub levels: Vec<AnyLevel>,
    pub first: usize,
    pub running: Option<Box<dyn AnyTable>>,
    pub seed: u64,
}

pub struct Connection {
    pub client: Client,
    pub host: Option<Host>,
}

impl Connection {
    pub fn join(
        typed: &str,
        network: &Network,
        passphrase: &str,
        only_watches: bool,
    ) -> Result<Self, LevelError> {
        let (address, version) =
            (resolve(typed, network.game_port)?, Some(net::VERSION.to_owned()));
        let hello = Hello {
            name: network.name.clone(),
            version,
            passphrase: passphrase.to_owned(),
            only_watches,
        };
        let client = Client::join(address, hello, network.player_port).map_err(|error| {
            LevelError::new(
                format!("cannot reach {address}: {error}"),
                "Check the address and your network.",
            )
        })?;
        Ok(Self { client, host: None })
    }

    pub fn host(
        network: &Network,
        passphrase: &str,
        programme: Programme,
    ) -> Result<Self, LevelError> {
        let Programme { levels, first, running, seed } = programme;
        if levels.is_empty() {
            return Err(LevelError::new("the pack has no levels", "Add one."));
        }
        let address = resolve(&network.listen_on, network.game_port)?;
        let options = HostOptions {
            address,
            discovery_port: network.discovery_port,
            name: network.name.clone(),
            passphrase: passphrase.to_owned(),
            allows_mischief: false,
            levels,
            first,
            seed,
            most_matches: None,
            most_ticks: None,
        };
        let host = Host::start(options, running).map_err(|error| not_hosted(address, &error))?;
        let mut own = host.address;
        if own.ip().is_unspecified() {
            own.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        Ok(Self { host: Some(host), ..Self::join(&own.to_string(), network, passphrase, false)? })
    }
}
