//! As much of HTTP as a relay needs: one request on each connection.

use std::net::{IpAddr, SocketAddr};

use tungstenite::Bytes;
use tungstenite::handshake::derive_accept_key;
use tungstenite::http::StatusCode;

use super::limits::REQUEST_BYTES;

pub struct Request {
    pub method: String,
    /// With no query.
    pub path: String,
    /// With their names in lower case.
    headers: Vec<(String, String)>,
}

impl Request {
    /// The request and its length once it is whole, or the status to refuse it with.
    pub fn parse(bytes: &[u8]) -> Result<Option<(Self, usize)>, StatusCode> {
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut request = httparse::Request::new(&mut headers);
        let length = match request.parse(&bytes[..bytes.len().min(REQUEST_BYTES)]) {
            Ok(httparse::Status::Complete(length)) => length,
            Ok(httparse::Status::Partial) if bytes.len() < REQUEST_BYTES => return Ok(None),
            Ok(_) | Err(httparse::Error::TooManyHeaders) => {
                return Err(StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE);
            }
            Err(_) => return Err(StatusCode::BAD_REQUEST),
        };
        let owned = |header: &httparse::Header<'_>| {
            (header.name.to_ascii_lowercase(), String::from_utf8_lossy(header.value).into_owned())
        };
        let request = Self {
            method: request.method.unwrap_or_default().to_owned(),
            path: request.path.and_then(|target| target.split('?').next()).unwrap_or_default().to_owned(),
            headers: request.headers.iter().map(owned).collect(),
        };
        Ok(Some((request, length)))
    }

    /// The items of a header that is a list, from all of its lines.
    pub fn list(&self, name: &'static str) -> impl DoubleEndedIterator<Item = &str> {
        let lines = self.headers.iter().filter(move |(own, _)| own == name);
        lines.flat_map(|(_, value)| value.split(',')).map(str::trim)
    }

    pub fn accepts_gzip(&self) -> bool {
        self.list("accept-encoding").any(|item| {
            let (name, weight) = item.split_once(';').unwrap_or((item, ""));
            name.trim() == "gzip"
                && weight.trim().strip_prefix("q=").is_none_or(|weight| weight.parse() != Ok(0.0))
        })
    }

    /// Who a proxy says that it speaks for. Each proxy adds to the end, and what comes before ours is the sender's word.
    pub fn forwarded_for(&self, proxies: &[IpAddr]) -> Option<IpAddr> {
        let parse = |item: &str| {
            item.parse().or_else(|_| item.parse().map(|with_port: SocketAddr| with_port.ip())).ok()
        };
        let hops = self.list("x-forwarded-for").rev().map_while(parse);
        hops.map(|ip: IpAddr| ip.to_canonical()).find(|ip| !proxies.contains(ip))
    }

    /// The answer that makes it a WebSocket, if it asks to be one.
    pub fn upgrade(&self) -> Option<String> {
        let is_asked = self.method == "GET"
            && self.list("upgrade").any(|item| item.eq_ignore_ascii_case("websocket"))
            && self.list("sec-websocket-version").any(|item| item == "13");
        let accept =
            derive_accept_key(self.list("sec-websocket-key").next().filter(|_| is_asked)?.as_bytes());
        Some(format!(
            "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
             Sec-WebSocket-Accept: {accept}\r\n\r\n"
        ))
    }
}

pub struct Response {
    status: StatusCode,
    headers: String,
    pub body: Bytes,
}

impl Response {
    pub fn new(status: StatusCode, kind: &str, body: impl Into<Bytes>) -> Self {
        Self { status, headers: String::new(), body: body.into() }.with("Content-Type", kind)
    }

    pub fn text(status: StatusCode, text: impl Into<Bytes>) -> Self {
        Self::new(status, "text/plain; charset=utf-8", text).with("Cache-Control", "no-store")
    }

    pub fn plain(status: StatusCode) -> Self {
        Self::text(status, format!("{status}\n"))
    }

    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.headers += &format!("{name}: {value}\r\n");
        self
    }

    /// A page's address is its room's secret, so no link may pass it on, and no search may list it.
    pub fn head(&self) -> String {
        let length = match self.status {
            StatusCode::NOT_MODIFIED => String::new(),
            _ => format!("Content-Length: {}\r\n", self.body.len()),
        };
        format!(
            "HTTP/1.1 {}\r\n{}{length}Connection: close\r\nReferrer-Policy: no-referrer\r\n\
             X-Content-Type-Options: nosniff\r\nX-Robots-Tag: noindex\r\n\r\n",
            self.status, self.headers
        )
    }
}
