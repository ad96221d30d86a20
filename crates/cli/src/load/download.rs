//! A file on a web server, as a stream that goes on where a broken connection left it.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use ureq::http::header::{CONTENT_RANGE, ETAG, IF_RANGE, LAST_MODIFIED, RANGE};
use ureq::http::{HeaderValue, Response, StatusCode, Uri};
use ureq::{Agent, Body, BodyReader};

/// A connection that is silent for this long counts as broken.
const PATIENCE: Duration = Duration::from_secs(30);
/// How often in a row it may break with no new byte. Each pause is twice the one before.
const TRIES: u32 = 6;
const FIRST_PAUSE: Duration = Duration::from_millis(200);

/// How far a download is, in bytes.
#[derive(Default)]
pub(super) struct Meter {
    done: AtomicU64,
    /// 0 if it is not known.
    total: AtomicU64,
}

impl Meter {
    pub(super) fn start(&self, total: Option<u64>) {
        self.done.store(0, Relaxed);
        self.total.store(total.unwrap_or(0), Relaxed);
    }

    /// What is done, and of how much, if that is known.
    pub(super) fn read(&self) -> Option<(u64, u64)> {
        Some((self.done.load(Relaxed), self.total.load(Relaxed))).filter(|it| it.1 > 0)
    }
}

pub(super) struct Download {
    agent: Agent,
    url: Uri,
    body: BodyReader<'static>,
    /// Tells this version of the file from any other.
    version: Option<HeaderValue>,
    length: Option<u64>,
    done: u64,
    meter: Arc<Meter>,
}

/// Why a download does not go on.
enum Stop {
    ForNow(io::Error),
    ForGood(io::Error),
}

/// What messages call an address. Its user and its query may be secrets.
pub(super) fn name(url: &Uri) -> String {
    let authority = url.authority().map_or("", |it| it.as_str());
    let host = authority.rsplit('@').next().unwrap_or_default();
    format!(
        "{}://{host}{}",
        url.scheme_str().unwrap_or_default(),
        url.path()
    )
}

impl Download {
    pub(super) fn start(url: &Uri, meter: Arc<Meter>) -> io::Result<Self> {
        let config = (crate::fetch::config(url).timeout_connect(Some(PATIENCE)))
            .timeout_per_read(Some(PATIENCE));
        let agent: Agent = config.build().into();
        let response = agent.get(url).call().map_err(ureq::Error::into_io)?;
        let length = response.body().content_length();
        meter.start(length);
        Ok(Self {
            agent,
            url: url.clone(),
            version: version_of(&response),
            body: response.into_body().into_reader(),
            length,
            done: 0,
            meter,
        })
    }

    fn resume(&mut self) -> Result<(), Stop> {
        let mut request =
            (self.agent.get(&self.url)).header(RANGE, format!("bytes={}-", self.done));
        // HTTP allows no weak tag here.
        if let Some(version) =
            (self.version.as_ref()).filter(|it| !it.as_bytes().starts_with(b"W/"))
        {
            request = request.header(IF_RANGE, version);
        }
        let response = request.call().map_err(|error| match error {
            ureq::Error::StatusCode(400..=407 | 409..=428) => Stop::ForGood(error.into_io()),
            _ => Stop::ForNow(error.into_io()),
        })?;
        let (start, length) = match response.status() {
            StatusCode::PARTIAL_CONTENT => range_of(&response).unwrap_or((u64::MAX, None)),
            _ => (0, response.body().content_length()),
        };
        let is_other_version = version_of(&response).is_some_and(|it| Some(it) != self.version);
        let is_other_length = length.zip(self.length).is_some_and(|(new, old)| new != old);
        let known = self.done.checked_sub(start);
        let Some(known) = known.filter(|_| !is_other_version && !is_other_length) else {
            let changed = io::Error::other("the file changed while it was being downloaded");
            return Err(Stop::ForGood(changed));
        };
        // A server that knows no ranges starts over.
        self.body = response.into_body().into_reader();
        match io::copy(&mut self.body.by_ref().take(known), &mut io::sink()) {
            Ok(passed) if passed == known => Ok(()),
            Ok(_) => Err(Stop::ForNow(io::ErrorKind::UnexpectedEof.into())),
            Err(error) => Err(Stop::ForNow(error)),
        }
    }

    fn read_on(&mut self, buffer: &mut [u8]) -> Result<usize, Stop> {
        let count = self.body.read(buffer).map_err(Stop::ForNow)?;
        // A server may send less of a range than was asked for.
        if count == 0 && !buffer.is_empty() && self.length.is_some_and(|it| self.done < it) {
            return Err(Stop::ForNow(io::ErrorKind::UnexpectedEof.into()));
        }
        self.done += count as u64;
        self.meter.done.store(self.done, Relaxed);
        Ok(count)
    }
}

impl Read for Download {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (mut outcome, mut tries) = (self.read_on(buffer), 0);
        loop {
            match outcome {
                Ok(count) => return Ok(count),
                Err(Stop::ForNow(_)) if tries < TRIES => thread::sleep(FIRST_PAUSE * (1 << tries)),
                Err(Stop::ForNow(cause) | Stop::ForGood(cause)) => {
                    let message = format!("the download broke off at byte {}: {cause}", self.done);
                    return Err(io::Error::new(io::ErrorKind::ConnectionAborted, message));
                }
            }
            tries += 1;
            outcome = self.resume().and_then(|()| self.read_on(buffer));
        }
    }
}

fn version_of(response: &Response<Body>) -> Option<HeaderValue> {
    let headers = response.headers();
    headers.get(ETAG).or(headers.get(LAST_MODIFIED)).cloned()
}

/// The first byte and the file's length, from `bytes FIRST-LAST/LENGTH`.
fn range_of(response: &Response<Body>) -> Option<(u64, Option<u64>)> {
    let text = response.headers().get(CONTENT_RANGE)?.to_str().ok()?;
    let (first, rest) = text.strip_prefix("bytes ")?.split_once('-')?;
    Some((first.parse().ok()?, rest.split_once('/')?.1.parse().ok()))
}
