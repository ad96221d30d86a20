//! A socket that blocks, under a driver that is async.
//!
//! So a call waits for its answer on its own thread, whichever that is, with no runtime and no
//! thread switch: it costs one write and one read.

use std::{
    io::{self, Read, Write},
    mem::MaybeUninit,
    net::{SocketAddr, ToSocketAddrs},
    pin::{Pin, pin},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    task::{Context, Poll, Wake, Waker},
    time::Duration,
};

use socket2::{Domain, SockAddr, Socket, TcpKeepalive, Type};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio_postgres::Config;

/// What the driver's end of a socket and its caller's share.
pub(super) struct Wire {
    socket: Socket,
    /// Nothing can go on until the server speaks, so the next read waits for that.
    may_wait: AtomicBool,
    is_woken: AtomicBool,
    fell_silent: AtomicBool,
}

/// The driver's end.
pub(super) struct Stream(pub(super) Arc<Wire>);

impl Wire {
    /// Connects to the first of a host's addresses that answers.
    pub(super) fn to_host(host: impl ToSocketAddrs, config: &Config) -> io::Result<Arc<Self>> {
        let mut outcome = Err(io::Error::other("the host has no address"));
        for address in host.to_socket_addrs()? {
            outcome = outcome.or_else(|_| tcp(address, config));
        }
        outcome.map(Self::new)
    }

    pub(super) fn to_file(path: &str) -> io::Result<Arc<Self>> {
        let socket = Socket::new(Domain::UNIX, Type::STREAM, None)?;
        socket.connect(&SockAddr::unix(path)?)?;
        Ok(Self::new(socket))
    }

    fn new(socket: Socket) -> Arc<Self> {
        Arc::new(Self {
            socket,
            may_wait: false.into(),
            is_woken: false.into(),
            fell_silent: false.into(),
        })
    }

    /// How long the server may be silent, or take nothing in.
    pub(super) fn set_patience(&self, patience: Option<Duration>) -> io::Result<()> {
        self.socket.set_read_timeout(patience)?;
        self.socket.set_write_timeout(patience)
    }

    /// Whether it outlasted that.
    pub(super) fn fell_silent(&self) -> bool {
        self.fell_silent.load(Relaxed)
    }

    /// Between calls, a server only speaks to hang up. Asking costs no round trip.
    pub(super) fn is_quiet(&self) -> bool {
        let peeked = (self.socket.set_nonblocking(true))
            .and_then(|()| self.socket.peek(&mut [MaybeUninit::uninit()]));
        peeked.is_err_and(|it| it.kind() == io::ErrorKind::WouldBlock)
            && self.socket.set_nonblocking(false).is_ok()
    }

    /// Runs a future that waits for nothing but this socket.
    pub(super) fn block_on<T>(self: &Arc<Self>, future: impl Future<Output = T>) -> T {
        let (waker, mut future) = (Waker::from(Arc::clone(self)), pin!(future));
        loop {
            if let Poll::Ready(output) = future.as_mut().poll(&mut Context::from_waker(&waker)) {
                self.may_wait.store(false, Relaxed);
                return output;
            }
            let is_stuck = !self.is_woken.swap(false, Relaxed);
            self.may_wait.store(is_stuck, Relaxed);
        }
    }

    fn transfer(&self, mut step: impl FnMut(&Socket) -> io::Result<usize>) -> io::Result<usize> {
        use io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
        loop {
            match step(&self.socket) {
                Err(error) if error.kind() == Interrupted => {}
                Err(error) if matches!(error.kind(), WouldBlock | TimedOut) => {
                    self.fell_silent.store(true, Relaxed);
                    return Err(io::Error::new(
                        TimedOut,
                        "PostgreSQL did not answer in time",
                    ));
                }
                outcome => return outcome,
            }
        }
    }
}

fn tcp(address: SocketAddr, config: &Config) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    match config.get_connect_timeout() {
        Some(&timeout) => socket.connect_timeout(&address.into(), timeout)?,
        None => socket.connect(&address.into())?,
    }
    socket.set_tcp_nodelay(true)?;
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(config.get_tcp_user_timeout().copied())?;
    if config.get_keepalives() {
        let mut keepalive = TcpKeepalive::new().with_time(config.get_keepalives_idle());
        if let Some(interval) = config.get_keepalives_interval() {
            keepalive = keepalive.with_interval(interval);
        }
        if let Some(retries) = config.get_keepalives_retries() {
            keepalive = keepalive.with_retries(retries);
        }
        socket.set_tcp_keepalive(&keepalive)?;
    }
    Ok(socket)
}

impl Wake for Wire {
    fn wake(self: Arc<Self>) {
        self.is_woken.store(true, Relaxed);
    }
}

impl AsyncRead for Stream {
    fn poll_read(
        self: Pin<&mut Self>,
        _: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if !self.0.may_wait.swap(false, Relaxed) {
            return Poll::Pending;
        }
        // What it reads may be answered, or may finish a future, before the next wait.
        self.0.is_woken.store(true, Relaxed);
        let count = (self.0).transfer(|mut socket| socket.read(buffer.initialize_unfilled()))?;
        buffer.advance(count);
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Stream {
    fn poll_write(
        self: Pin<&mut Self>,
        _: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Poll::Ready(self.0.transfer(|mut socket| socket.write(bytes)))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
