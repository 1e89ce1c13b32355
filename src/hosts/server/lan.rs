//! Serving a tablet on the home network. Whoever has the key in the QR code may play, and nobody else.

use std::error::Error;
use std::net::Ipv4Addr;
use std::path::Path;

use axum::extract::Query;
use axum::http::Uri;
use axum::http::header::{self, HeaderMap};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use qrcode::QrCode;
use qrcode::render::{svg, unicode};
use subtle::ConstantTimeEq;

use crate::hosts::routes::Invitation;

/// Kept with the games, so that a tablet carries on after the program has been restarted.
const KEY_FILE: &str = ".tablet-key";
const KEY_LENGTH: usize = 32;
pub struct Lan {
    key: String,
    port: u16,
    /// This computer's addresses, the likeliest first. Never empty.
    hosts: Vec<Ipv4Addr>,
}

impl Lan {
    pub fn open(folder: &Path, port: u16) -> Result<Self, Box<dyn Error>> {
        let found =
            if_addrs::get_if_addrs()?.into_iter().filter_map(|interface| match interface.ip() {
                std::net::IpAddr::V4(address) => Some(address),
                std::net::IpAddr::V6(_) => None,
            });
        Ok(Self { key: key(&folder.join(KEY_FILE))?, port, hosts: likeliest_first(found) })
    }

    pub fn address(&self, host: Ipv4Addr) -> String {
        format!("http://{host}:{}/?key={}", self.port, self.key)
    }

    /// For the tablet: the first is the one in the code.
    pub fn addresses(&self) -> Vec<String> {
        self.hosts.iter().map(|&host| self.address(host)).collect()
    }

    pub fn invitation(&self) -> Option<Invitation> {
        let address = self.address(*self.hosts.first()?);
        let code = QrCode::new(&address).ok()?.render::<svg::Color>().build();
        Some(Invitation { address, code })
    }

    /// Black on white, whatever the terminal's own colours.
    pub fn greeting(&self) -> String {
        let addresses = self.addresses();
        let code = addresses.first().and_then(|address| QrCode::new(address).ok());
        let picture =
            code.map(|code| code.render::<unicode::Dense1x2>().build()).unwrap_or_default();
        let picture: String =
            picture.lines().map(|line| format!("\x1b[30;107m{line}\x1b[0m\n")).collect();
        let advice = match self.hosts.first() {
            Some(host) if !host.is_loopback() => "On the tablet, scan that code or go to",
            _ => "This computer is on no network, so only it can reach",
        };
        format!("{picture}{advice} {}", addresses.join("\n  or "))
    }

    pub fn is_in_query(&self, address: &Uri) -> bool {
        let pairs = Query::<Vec<(String, String)>>::try_from_uri(address);
        pairs.is_ok_and(|pairs| pairs.iter().any(|(name, key)| name == "key" && self.is_key(key)))
    }

    pub fn is_in_cookie(&self, headers: &HeaderMap) -> bool {
        let lines =
            headers.get_all(header::COOKIE).into_iter().filter_map(|line| line.to_str().ok());
        let mut cookies = lines.flat_map(Cookie::split_parse).flatten();
        cookies.any(|cookie| cookie.name() == self.cookie_name() && self.is_key(cookie.value()))
    }

    pub fn cookie(&self) -> String {
        let cookie =
            Cookie::build((self.cookie_name(), &self.key)).path("/").max_age(Duration::days(365));
        cookie.http_only(true).same_site(SameSite::Lax).to_string()
    }

    /// A browser shares its cookies between all the ports of one computer.
    fn cookie_name(&self) -> String {
        format!("sabretache-{}", self.port)
    }

    /// It takes as long to refuse a near miss as a wide one.
    fn is_key(&self, offered: &str) -> bool {
        offered.as_bytes().ct_eq(self.key.as_bytes()).into()
    }
}

fn key(file: &Path) -> Result<String, Box<dyn Error>> {
    let kept = std::fs::read_to_string(file).unwrap_or_default();
    if kept.len() == KEY_LENGTH && kept.bytes().all(|letter| letter.is_ascii_hexdigit()) {
        return Ok(kept);
    }
    let key = format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
    // A temporary file is readable by its owner alone. If it cannot be kept, the key lasts for this run.
    let _ = file.parent().map(|folder| {
        let draft = tempfile::NamedTempFile::new_in(folder)?;
        std::fs::write(&draft, &key)?;
        draft.persist(file).map(drop).map_err(|error| error.error)
    });
    Ok(key)
}

/// Home routers give out 192.168; other private ranges are as often a VPN's or a container's.
fn likeliest_first(addresses: impl Iterator<Item = Ipv4Addr>) -> Vec<Ipv4Addr> {
    let mut hosts: Vec<_> =
        addresses.filter(|host| !host.is_loopback() && !host.is_link_local()).collect();
    hosts.sort_by_key(|host| (!matches!(host.octets(), [192, 168, ..]), !host.is_private(), *host));
    hosts.dedup();
    if hosts.is_empty() { vec![Ipv4Addr::LOCALHOST] } else { hosts }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_home_network_comes_first_and_loopback_only_for_want_of_another() {
        let order = |all: &[[u8; 4]]| likeliest_first(all.iter().map(|&octets| octets.into()));
        let found = order(&[[127, 0, 0, 1], [172, 17, 0, 1], [169, 254, 3, 3], [192, 168, 1, 20]]);
        assert_eq!(found, [[192, 168, 1, 20], [172, 17, 0, 1]].map(Ipv4Addr::from));
        assert_eq!(order(&[[127, 0, 0, 1]]), [Ipv4Addr::LOCALHOST]);
    }
}
