//! `deploy/haproxy.cfg` as it is, with real games over TLS.

use std::fs::File;
use std::net::TcpListener;
use std::os::fd::OwnedFd;
use std::process::Command;

use serde_json::json;

use super::drain;
use super::rig::Relay;
use crate::client::Client;
use crate::support::{Outcome, Running, Sandbox, project, wait_for};

const GAME: &str = "config = { players = 4, tick_rate = 10 }
function init() return {} end
function on_join(world, player) print(`{players.name(player)} is here`) return world end
function tick(world) return world end
function draw() end";
const CERTIFICATES: &str = "key='-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes'
for name in authority other; do openssl req -x509 $key -subj /CN=$name -keyout $name.key -out $name.pem; done
openssl req -x509 $key -subj /CN=relay -CA authority.pem -CAkey authority.key -keyout relay.key -out relay.crt \\
    -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE
cat relay.crt relay.key > relay.pem";

struct Site {
    sandbox: Sandbox,
    port: u16,
    _proxy: Running,
}

impl Site {
    fn over(relays: &[Relay; 2]) -> Self {
        let sandbox = Sandbox::with(&[("game.lua", GAME)]);
        Outcome::of(sandbox.program("sh", "-ec").arg(CERTIFICATES)).exits(0);
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        // Debian keeps it out of an ordinary user's path.
        let path = format!("{}:/usr/sbin", std::env::var("PATH").unwrap());
        let mut proxy = sandbox.program("haproxy", "-db -f");
        proxy.arg(project("deploy/haproxy.cfg")).env("PATH", path).envs([
            ("RELAY_LISTEN", "fd@0"),
            ("RELAY_CERTIFICATE", "relay.pem"),
            ("RELAY_CONNECTIONS", "100"),
            ("RELAY_ONE", &relays[0].address),
            ("RELAY_TWO", &relays[1].address),
        ]);
        let log = |name| File::create(sandbox.path(name)).unwrap();
        proxy.stdin(OwnedFd::from(listener)).stdout(log("proxy.log")).stderr(log("proxy.err"));
        Self { _proxy: Running::start(&mut proxy), sandbox, port }
    }

    fn gamehost(&self, args: &str) -> Command {
        let mut command = self.sandbox.command(args);
        command.env("SSL_CERT_FILE", "authority.pem").env_remove("SSL_CERT_DIR");
        command
    }

    /// Gives the host, and its link.
    fn host(&self) -> (Client, String) {
        let mut host =
            self.gamehost(&format!("run game.lua --headless --host --relay https://127.0.0.1:{}", self.port));
        let mut host = Client::start(host.stderr(File::create(self.sandbox.path("host.err")).unwrap()));
        host.call("resume", json!({}));
        let link = wait_for("a link", || {
            Some(self.sandbox.read("host.err").split_once("Join: ")?.1.split_once('\n')?.0.to_owned())
        });
        (host, link)
    }

    fn joins(&self, link: &str) {
        let mut guest = self.gamehost(&format!("join {link} --headless --name Ada"));
        let _guest = Running::start(guest.stdout(File::create(self.sandbox.path("guest.out")).unwrap()));
        wait_for("the guest to play", || {
            self.sandbox.read("guest.out").contains("Ada is here").then_some(())
        });
    }

    fn wait_for_news(&self, news: &str) {
        wait_for(news, || self.sandbox.read("proxy.err").contains(news).then_some(()));
    }

    fn get(&self, path: &str) -> String {
        let ask = format!(
            "printf 'GET {path} HTTP/1.0\\r\\n\\r\\n' | openssl s_client -quiet -connect 127.0.0.1:{}",
            self.port
        );
        Outcome::of(self.sandbox.program("sh", "-c").arg(ask)).stdout
    }
}

#[test]
fn rooms_are_split_over_two_relays_and_outlast_a_drain() {
    const FLAGS: &str = "--trust-proxy 127.0.0.1";
    let mut relays = [(); 2].map(|()| Relay::start(FLAGS));
    let site = Site::over(&relays);
    let mut rooms = [Vec::new(), Vec::new()];
    while rooms.iter().any(Vec::is_empty) {
        let room = site.host();
        let is_on_second = relays[1].metric("rooms") > rooms[1].len() as u64;
        rooms[usize::from(is_on_second)].push(room);
        assert!(rooms[0].len() + rooms[1].len() < 30, "one relay gets every room");
    }
    rooms.iter().for_each(|rooms| site.joins(&rooms[0].1));
    let code = rooms[0][0].1.rsplit('/').next().unwrap().to_owned();
    assert!(site.get(&format!("/{code}")).contains("gamehost join"));
    assert!(site.get("/metrics").contains("404"));

    drain(&relays[0]);
    site.wait_for_news("rooms/one is DOWN");
    site.joins(&rooms[0][0].1);
    let meanwhile: Vec<_> = (0..4).map(|_| site.host()).collect();
    assert_eq!(relays[1].metric("rooms"), rooms[1].len() as u64 + 4);

    relays[0].process.signal("TERM");
    relays[0].process.end();
    let port = relays[0].address.rsplit(':').next().unwrap().to_owned();
    relays[0] = Relay::start(&format!("{FLAGS} --port {port}"));
    site.wait_for_news("rooms/one is UP");
    for (_, link) in &meanwhile {
        assert!(site.get(&link[link.rfind('/').unwrap()..]).contains("gamehost join"));
    }

    let join = |link: &str| site.gamehost(&format!("join {link} --headless"));
    let link = &meanwhile[0].1;
    Outcome::of(join(link).env("SSL_CERT_FILE", "other.pem")).exits(1).says("does not trust its certificate");
    Outcome::of(&mut join(&link.replace("127.0.0.1", "localhost"))).exits(1).says("is for another name");
    let log = site.sandbox.read("proxy.log");
    assert!(log.contains("127.0.0.1") && !log.contains(&code), "{log}");
}
