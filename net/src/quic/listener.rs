//! Taking calls.

use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use quinn::{Endpoint, Incoming};
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::timeout;

use super::gate::Gate;
use super::network::Tasks;
use super::{Error, Identity, Network, Peer, Policy, Proof, Question, QuicLink, config, frame, greeting, site_of};
use crate::{Link, lock};

/// From a caller's first packet to the end of its greeting.
const PATIENCE: Duration = Duration::from_secs(8);
/// How many links and questions wait for a listener that does not poll. Past this, new ones are turned away.
const MAX_WAITING: usize = 4096;

/// A server's socket. Dropping it turns new callers away, and leaves the links that it has given.
pub struct Listener {
    address: SocketAddr,
    endpoint: Endpoint,
    door: Door,
    arrivals: mpsc::Receiver<Arrival>,
    task: AbortHandle,
}

/// What has come to a [`Listener`].
#[non_exhaustive]
pub enum Arrival {
    /// A client that its [`Policy`] lets in.
    Link(QuicLink),
    /// A question from one that came before.
    Question(Question),
}

/// What the task of each connection needs.
#[derive(Clone)]
struct Door {
    gate: Arc<Mutex<Gate>>,
    arrivals: mpsc::SyncSender<Arrival>,
    tasks: Tasks,
}

impl Network {
    /// Listens on a UDP port. `[::]` takes calls over both IPv4 and IPv6.
    pub fn listen(&self, address: SocketAddr, identity: &Identity, policy: Policy) -> Result<Listener, Error> {
        let _context = self.tasks.runtime.enter();
        let endpoint = config::endpoint(address, Some(config::server(identity)?))?;
        let (sender, arrivals) = mpsc::sync_channel(MAX_WAITING);
        let door = Door { gate: Mutex::new(Gate::new(policy)).into(), arrivals: sender, tasks: self.tasks.clone() };
        let task = tokio::spawn(door.clone().attend(endpoint.clone())).abort_handle();
        Ok(Listener { address: endpoint.local_addr()?, endpoint, door, arrivals, task })
    }
}

impl Listener {
    /// Where it listens, with the port that the system chose if it was given 0.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Counts from the next caller on.
    pub fn set_policy(&self, policy: Policy) {
        lock(&self.door.gate).policy = policy;
    }

    /// The next thing that has come, if any.
    pub fn poll(&self) -> Option<Arrival> {
        self.arrivals.try_recv().ok()
    }

    /// Checks what a client made with [`Peer::prove`]. Wrong guesses are rationed, with those at the policy's password.
    pub fn verify(&self, peer: &Peer, password: &str, proof: &Proof) -> Result<(), Error> {
        let (site, is_right) = (site_of(peer.address().ip()), peer.knows(password, proof));
        lock(&self.door.gate).guess(site, is_right, Instant::now())
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.endpoint.set_server_config(None);
        self.task.abort();
    }
}

impl Door {
    async fn attend(self, endpoint: Endpoint) {
        while let Some(incoming) = endpoint.accept().await {
            let site = site_of(incoming.remote_address().ip());
            if !incoming.remote_address_validated() {
                // Until a caller shows that it receives at its address, it costs nothing and counts against nobody.
                let _ = incoming.retry();
            } else if lock(&self.gate).answer(site) {
                tokio::spawn(self.clone().serve(incoming, site));
            } else {
                incoming.refuse();
            }
        }
    }

    /// The whole life of a connection.
    async fn serve(self, incoming: Incoming, site: IpAddr) {
        let greeted = timeout(PATIENCE, self.greet(incoming, site)).await;
        lock(&self.gate).callers.leave(site);
        let Ok(Ok(mut link)) = greeted else { return };
        // The welcome.
        link.send_reliable(&[]);
        let peer = link.peer().clone();
        let _ = self.arrivals.try_send(Arrival::Link(link));
        self.take_questions(&peer).await;
        lock(&self.gate).links.leave(site);
    }

    /// Nothing is awaited once the gate has counted the link, so a time-out cannot lose that count.
    async fn greet(&self, incoming: Incoming, site: IpAddr) -> Result<QuicLink, Error> {
        let peer = Peer::new(incoming.await?, self.tasks.clone());
        let (send, mut receive) = peer.connection.accept_bi().await?;
        let admitted = frame::read(&mut receive, greeting::MAX_BYTES).await.and_then(|bytes| {
            let mut gate = lock(&self.gate);
            let (peer, proof) = (&peer, greeting::decode(&bytes, gate.policy.protocol)?);
            gate.admit(site, proof.map(|proof| move |password: &str| peer.knows(password, &proof)), Instant::now())
        });
        admitted.inspect_err(|cause| peer.close(cause))?;
        Ok(QuicLink::start(peer, send, receive))
    }

    /// Until the connection is over.
    async fn take_questions(&self, peer: &Peer) {
        let mut open = JoinSet::new();
        while let Ok(streams) = peer.connection.accept_bi().await {
            let (peer, arrivals) = (peer.clone(), self.arrivals.clone());
            while open.try_join_next().is_some() {}
            open.spawn(async move {
                let deliver = |question| drop(arrivals.try_send(Arrival::Question(question)));
                if let Err(fault @ Error::Fault(_)) = Question::serve(&peer, streams, deliver).await {
                    peer.close(&fault);
                }
            });
        }
    }
}
