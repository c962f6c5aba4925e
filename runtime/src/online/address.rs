//! Addresses as people type them.

use std::{
    fmt,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs},
    str::FromStr,
};

use anyhow::{Context, Error, Result, ensure};

const DEFAULT_PORT: u16 = 27480;
const MAX_HOST_BYTES: usize = 253;

/// A server to join: `HOST` or `HOST:PORT`, with brackets around an IPv6 address that a port follows.
#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    /// In lower case, with no brackets.
    pub host: String,
    pub port: u16,
}

/// Where to listen: the same, or only a port. Port 0 is any that is free.
#[derive(Clone, Debug)]
pub struct Bind {
    /// With none, it is every address of this machine's.
    host: Option<String>,
    port: u16,
}

impl FromStr for Address {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Bind { host, port } = text.parse()?;
        ensure!(port != 0, "{text:?} is not an address: no server is on port 0");
        Ok(Self { host: host.with_context(|| format!("{text:?} is not an address: it has no host"))?, port })
    }
}

impl FromStr for Bind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let bare = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
        let address = text.parse().or_else(|_| bare.parse::<IpAddr>().map(|ip| SocketAddr::new(ip, DEFAULT_PORT)));
        if let Ok(address) = address {
            return Ok(Self { host: Some(address.ip().to_string()), port: address.port() });
        }
        let (host, port) = match text.split_once(':') {
            Some((host, port)) => (host, port.parse().ok()),
            None if text.bytes().all(|byte| byte.is_ascii_digit()) => ("", text.parse().ok()),
            None => (text, Some(DEFAULT_PORT)),
        };
        let is_name = host.len() <= MAX_HOST_BYTES
            && host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte));
        let port = port.filter(|_| is_name).with_context(|| {
            format!("{text:?} is not an address such as example.org, 192.0.2.1:{DEFAULT_PORT} or [::1]:{DEFAULT_PORT}")
        })?;
        Ok(Self { host: (!host.is_empty()).then(|| host.to_ascii_lowercase()), port })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') { write!(formatter, "[{host}]:{port}") } else { write!(formatter, "{host}:{port}") }
    }
}

impl Default for Bind {
    fn default() -> Self {
        Self { host: None, port: DEFAULT_PORT }
    }
}

impl Bind {
    /// Best first. The later are for a machine that has no IPv6.
    pub fn candidates(&self) -> Result<Vec<SocketAddr>> {
        let Some(host) = &self.host else {
            return Ok(vec![(Ipv6Addr::UNSPECIFIED, self.port).into(), (Ipv4Addr::UNSPECIFIED, self.port).into()]);
        };
        Ok((host.as_str(), self.port).to_socket_addrs().with_context(|| format!("cannot find {host}"))?.collect())
    }
}

/// How others reach a socket: by its own address, or if it has all of the machine's, by each that leads out of it.
pub fn ways_to(socket: SocketAddr) -> Vec<SocketAddr> {
    if !socket.ip().is_unspecified() {
        return vec![socket];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let outward = interfaces.filter(|it| !it.is_loopback() && !it.is_link_local()).map(|interface| interface.ip());
    let mut addresses: Vec<_> = outward.filter(|address| address.is_ipv4() || socket.is_ipv6()).collect();
    addresses.sort();
    addresses.push(Ipv4Addr::LOCALHOST.into());
    addresses.into_iter().map(|address| SocketAddr::new(address, socket.port())).collect()
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn an_address_has_one_spelling() {
        let spelt = |text: &str| text.parse::<Address>().ok().map(|address| address.to_string());
        assert_eq!(spelt("Example.org").unwrap(), "example.org:27480");
        assert_eq!(spelt("0:0::1").unwrap(), "[::1]:27480");
        assert_eq!(spelt("[::1]:5").unwrap(), "[::1]:5");
        assert_eq!(["", "5", ":5", "a:0", "a:b", "a:65536", "a b", "[::1"].map(spelt), [const { None }; 8]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn whatever_is_taken_is_read_back(text in "[aF1.:é\\[\\]-]{0,8}(:[0-9]{1,5})?") {
            if let Ok(address) = text.parse::<Address>() {
                prop_assert_eq!(address.to_string().parse::<Address>().unwrap(), address);
            }
        }
    }
}
