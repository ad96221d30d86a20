//! A link to a server on loopback that counts round trips, and can be slow or go silent.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
    thread,
    time::Duration,
};

/// It lasts as long as the process.
#[derive(Debug)]
pub struct Relay {
    port: u16,
    shared: Arc<Shared>,
}

#[derive(Debug, Default)]
struct Shared {
    delay: Duration,
    trips: AtomicUsize,
    is_silent: AtomicBool,
}

impl Relay {
    /// Passes connections on to this port, and adds `delay` to each round trip.
    pub fn to(server_port: u16, delay: Duration) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
        let port = listener.local_addr().expect("it is bound").port();
        let shared = Arc::new(Shared {
            delay,
            ..Shared::default()
        });
        let relay = Self {
            port,
            shared: Arc::clone(&shared),
        };
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                if let Ok(server) = TcpStream::connect(("127.0.0.1", server_port)) {
                    join(client, server, &shared);
                }
            }
        });
        relay
    }

    /// Where it listens.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// How often a client has spoken first, or after its server had.
    pub fn trips(&self) -> usize {
        self.shared.trips.load(SeqCst)
    }

    /// From now on it takes connections and bytes, passes nothing on, and closes nothing.
    pub fn go_silent(&self) {
        self.shared.is_silent.store(true, SeqCst);
    }
}

fn join(client: TcpStream, server: TcpStream, shared: &Arc<Shared>) {
    let ends = Arc::new([client, server]);
    let is_answered = Arc::new(AtomicBool::new(true));
    for from in 0..2 {
        let (ends, is_answered, shared) = (
            Arc::clone(&ends),
            Arc::clone(&is_answered),
            Arc::clone(shared),
        );
        thread::spawn(move || {
            let (mut source, mut sink, mut bytes) =
                (&ends[from], &ends[1 - from], vec![0; 1 << 16]);
            sink.set_nodelay(true).ok();
            while let Ok(count @ 1..) = source.read(&mut bytes) {
                if is_answered.swap(from == 1, SeqCst) && from == 0 {
                    shared.trips.fetch_add(1, SeqCst);
                    thread::sleep(shared.delay);
                }
                if !shared.is_silent.load(SeqCst) && sink.write_all(&bytes[..count]).is_err() {
                    break;
                }
            }
            if !shared.is_silent.load(SeqCst) {
                sink.shutdown(Shutdown::Both).ok();
            }
        });
    }
}
