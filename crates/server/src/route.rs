//! The one route of every call: check the token, parse, read, decide, write, convert.
//!
//! All six steps run in one visit to a worker, which is a thread that may block. Only the write
//! itself goes to the database's writer, and it is durable when it comes back.

use std::sync::Arc;

use tactica_training::AccountId;
use tokio::sync::Semaphore;
use tonic::{Request, Response, Status};
use tracing::Span;

use crate::Services;
use crate::auth::{Caller, Credentials};
use crate::refusal::Refusal;
use crate::turns::Turns;

/// What a handler returns.
pub(crate) type Reply<T> = Result<Response<T>, Status>;

/// Checks the call's token.
pub(crate) type Check<'a> = &'a dyn Fn() -> Result<Caller, Refusal>;

#[derive(Clone)]
pub(crate) struct Route {
    services: Arc<Services>,
    workers: Arc<Semaphore>,
    turns: Arc<Turns>,
}

impl Route {
    pub(crate) fn new(services: Arc<Services>, max_workers: usize) -> Self {
        Self {
            services,
            workers: Arc::new(Semaphore::new(max_workers)),
            turns: Arc::default(),
        }
    }

    pub(crate) fn services(&self) -> &Services {
        &self.services
    }

    /// Checks the token, and lets `answer` take the other five steps. It parses the fields itself,
    /// so that a missing Session is always the first refusal.
    pub(crate) async fn as_caller<M: Send + 'static, T: Send + 'static>(
        &self,
        request: Request<M>,
        answer: impl FnOnce(&Services, Caller, M) -> Result<T, Refusal> + Send + 'static,
    ) -> Reply<T> {
        self.unchecked(request, |services, check, message| {
            answer(services, check()?, message)
        })
        .await
    }

    /// As [`Self::as_player`], for a call that goes on to read the latest Attempt.
    pub(crate) async fn on_attempt<M: Send + 'static, T: Send + 'static>(
        &self,
        request: Request<M>,
        answer: impl FnOnce(&Services, AccountId, M) -> Result<T, Refusal> + Send + 'static,
    ) -> Reply<T> {
        self.unchecked(request, |services, check, message| {
            (services.trainer).foreseeing(|| answer(services, check()?.own_account()?, message))
        })
        .await
    }

    /// As [`Self::as_caller`], but `answer` runs the check, once it has said what else it will
    /// read. It has no Account before that.
    pub(crate) async fn unchecked<M: Send + 'static, T: Send + 'static>(
        &self,
        request: Request<M>,
        answer: impl FnOnce(&Services, Check<'_>, M) -> Result<T, Refusal> + Send + 'static,
    ) -> Reply<T> {
        let credentials = Credentials::read(request.metadata())?;
        let message = request.into_inner();
        let turn = self.turns.take(&credentials).await?;
        let answer = self.on_worker(move |services| {
            let _turn = turn;
            answer(services, &|| credentials.check(services), message)
        });
        Ok(Response::new(answer.await?))
    }

    /// As [`Self::as_caller`], for a call that nobody may make for another.
    pub(crate) async fn as_player<M: Send + 'static, T: Send + 'static>(
        &self,
        request: Request<M>,
        answer: impl FnOnce(&Services, AccountId, M) -> Result<T, Refusal> + Send + 'static,
    ) -> Reply<T> {
        self.as_caller(request, |services, caller, message| {
            answer(services, caller.own_account()?, message)
        })
        .await
    }

    /// Runs work once a worker is free. A call cancelled before then does nothing; work that has
    /// begun runs to its end, and keeps its worker until then.
    pub(crate) async fn on_worker<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Services) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let worker = Arc::clone(&self.workers).acquire_owned().await;
        let worker = worker.map_err(|error| Refusal::internal(&error))?;
        let (services, span) = (Arc::clone(&self.services), Span::current());
        let task = tokio::task::spawn_blocking(move || {
            let _worker = worker;
            span.in_scope(|| work(&services))
        });
        task.await.map_err(|error| Refusal::internal(&error))?
    }
}
