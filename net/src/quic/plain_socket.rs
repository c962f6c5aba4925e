//! A UDP socket with no options set, for a system that refuses those that quinn asks for, as Wine does.
//!
//! It has no congestion marks, no batches and no discovery of larger packets, none of which a game needs.

use std::io::{self, IoSliceMut};
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use quinn::udp::{RecvMeta, Transmit};
use quinn::{AsyncUdpSocket, UdpPoller};
use tokio::io::ReadBuf;
use tokio::net::UdpSocket;

#[derive(Clone, Debug)]
pub struct PlainSocket {
    receiver: Arc<UdpSocket>,
    /// The same socket. It sends without asking tokio whether it may.
    sender: Arc<std::net::UdpSocket>,
}

impl PlainSocket {
    pub fn wrap(socket: std::net::UdpSocket) -> io::Result<Arc<dyn AsyncUdpSocket>> {
        socket.set_nonblocking(true)?;
        Ok(Arc::new(Self { sender: socket.try_clone()?.into(), receiver: UdpSocket::from_std(socket)?.into() }))
    }
}

impl AsyncUdpSocket for PlainSocket {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(Self::clone(&self))
    }

    /// One that cannot be sent is lost, as any may be.
    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        drop(self.sender.send_to(transmit.contents, transmit.destination));
        Ok(())
    }

    fn poll_recv(
        &self,
        context: &mut Context,
        buffers: &mut [IoSliceMut<'_>],
        metas: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let mut buffer = ReadBuf::new(&mut buffers[0]);
        let addr = ready!(self.receiver.poll_recv_from(context, &mut buffer))?;
        let len = buffer.filled().len();
        metas[0] = RecvMeta { addr, len, stride: len, ..RecvMeta::default() };
        Poll::Ready(Ok(1))
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.receiver.local_addr()
    }
}

impl UdpPoller for PlainSocket {
    fn poll_writable(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
