//! `AccountService`.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use std::time::SystemTime;

use tactica_accounts::{Account, AccountId, Accounts, Error, Password, Username};
use tactica_proto::v1::account_service_server::AccountService;
use tactica_proto::v1::{self as wire, ErrorReason};
use tokio::sync::Semaphore;
use tonic::{Request, Response};

use crate::auth::Caller;
use crate::http::ClientAddress;
use crate::refusal::Refusal;
use crate::route::{Reply, Route};
use crate::throttle::{Claimant, Throttle};
use crate::{Services, Settings};

pub(crate) struct Service {
    route: Route,
    sign_up: bool,
    trials: bool,
    throttle: Arc<Throttle>,
    /// Calls that hash wait here rather than on a worker, so that they cannot crowd out training.
    queue: Semaphore,
    hashers: Arc<Semaphore>,
}

impl Service {
    pub(crate) fn new(route: Route, settings: &Settings) -> Self {
        // One more than can hash, so that no hasher idles while a call waits for its commit.
        let hashers = route.services().accounts.hashes_at_once().get() + 1;
        Self {
            route,
            sign_up: settings.sign_up,
            trials: settings.sign_up && settings.trials,
            throttle: Arc::new(Throttle::new(settings.rate_limits)),
            queue: Semaphore::new(settings.max_calls.div_ceil(4)),
            hashers: Arc::new(Semaphore::new(hashers)),
        }
    }

    /// The name and the password for a new built-in Account, where one may be made.
    fn newcomer(&self, name: &str, secret: &str) -> Result<(Username, Password), Refusal> {
        if !self.sign_up {
            return Err(Refusal::new(
                ErrorReason::NotAllowed,
                "sign-up is switched off",
            ));
        }
        let username = name
            .parse()
            .map_err(|why| Refusal::invalid_field("username", why))?;
        Ok((username, password("password", secret)?))
    }

    async fn hashing<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Services) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let _place = self.queue.try_acquire().map_err(|_| Refusal::busy())?;
        let hasher = Arc::clone(&self.hashers).acquire_owned().await;
        let hasher = hasher.map_err(|error| Refusal::internal(&error))?;
        let work = move |services: &Services| {
            let _hasher = hasher;
            work(services)
        };
        self.route.on_worker(work).await
    }

    /// Runs work that checks a password for this name, under the limits on right and wrong ones.
    async fn proving<T: Send + 'static>(
        &self,
        address: IpAddr,
        username: &str,
        work: impl FnOnce(&Services) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (who, throttle) = (Claimant::new(address, username), Arc::clone(&self.throttle));
        // Asked before the queue too, so that a refusal takes no place in it.
        throttle.allow_password(who)?;
        self.hashing(move |services| throttle.check_password(who, || work(services)))
            .await
    }
}

#[tonic::async_trait]
impl AccountService for Service {
    async fn sign_up(&self, request: Request<wire::SignUpRequest>) -> Reply<wire::SignUpResponse> {
        let message = request.get_ref();
        let (username, password) = self.newcomer(&message.username, &message.password)?;
        self.throttle.count_sign_up(address(&request))?;
        let signed_in = self
            .hashing(move |services| {
                Ok(services
                    .accounts
                    .sign_up(&username, &password, SystemTime::now())?)
            })
            .await?;
        Ok(Response::new(wire::SignUpResponse {
            token: signed_in.token.expose().to_owned(),
            account: Some(to_wire(signed_in.account)),
        }))
    }

    async fn sign_in(&self, request: Request<wire::SignInRequest>) -> Reply<wire::SignInResponse> {
        let address = address(&request);
        let wire::SignInRequest { username, password } = request.into_inner();
        let signed_in = self
            .proving(address, &username.clone(), move |services| {
                services
                    .accounts
                    .sign_in(&username, &password, SystemTime::now())
            })
            .await?;
        Ok(Response::new(wire::SignInResponse {
            token: signed_in.token.expose().to_owned(),
            account: Some(to_wire(signed_in.account)),
        }))
    }

    async fn sign_out(
        &self,
        request: Request<wire::SignOutRequest>,
    ) -> Reply<wire::SignOutResponse> {
        self.route
            .as_caller(request, |services, caller, _| {
                services.accounts.sign_out(&caller.session()?)?;
                Ok(wire::SignOutResponse {})
            })
            .await
    }

    async fn get_account(
        &self,
        request: Request<wire::GetAccountRequest>,
    ) -> Reply<wire::GetAccountResponse> {
        self.route
            .as_caller(request, |services, caller, _| {
                let account = read(services, caller.own_account()?)?;
                Ok(wire::GetAccountResponse {
                    account: Some(to_wire(account)),
                })
            })
            .await
    }

    async fn change_password(
        &self,
        request: Request<wire::ChangePasswordRequest>,
    ) -> Reply<wire::ChangePasswordResponse> {
        let address = address(&request);
        let checked = self.route.as_caller(request, |services, caller, message| {
            let session = caller.session()?;
            let new = password("new_password", &message.new_password)?;
            Ok((
                session,
                username(services, session.account())?,
                message.old_password,
                new,
            ))
        });
        let (session, username, old, new) = checked.await?.into_inner();
        self.proving(address, &username, move |services| {
            services.accounts.change_password(&session, &old, &new)
        })
        .await?;
        Ok(Response::new(wire::ChangePasswordResponse {}))
    }

    async fn delete_account(
        &self,
        request: Request<wire::DeleteAccountRequest>,
    ) -> Reply<wire::DeleteAccountResponse> {
        let address = address(&request);
        let still_to_prove = self.route.as_caller(request, |services, caller, message| {
            match caller {
                Caller::BuiltIn(session)
                    if services.accounts.delete_trial(session.account())? => {}
                Caller::BuiltIn(session) => {
                    let username = username(services, session.account())?;
                    return Ok(Some((session, username, message.password)));
                }
                Caller::Hosted(id) => _ = services.accounts.delete(id, SystemTime::now())?,
                Caller::Admin(subject) => services
                    .accounts
                    .delete_subject(&subject, SystemTime::now())?,
            }
            Ok(None)
        });
        if let Some((session, username, password)) = still_to_prove.await?.into_inner() {
            self.proving(address, &username, move |services| {
                services.accounts.confirm_password(&session, &password)
            })
            .await?;
            // Apart, because a long History takes a while, and would hold a hasher's place.
            let delete = move |services: &Services| {
                Ok(services
                    .accounts
                    .delete(session.account(), SystemTime::now())?)
            };
            self.route.on_worker(delete).await?;
        }
        Ok(Response::new(wire::DeleteAccountResponse {}))
    }

    async fn start_trial(
        &self,
        request: Request<wire::StartTrialRequest>,
    ) -> Reply<wire::StartTrialResponse> {
        if !self.trials {
            return Err(Refusal::from(Error::NoTrials).into());
        }
        self.throttle.count_sign_up(address(&request))?;
        let start = |services: &Services| Ok(services.accounts.start_trial(SystemTime::now())?);
        let signed_in = self.route.on_worker(start).await?;
        Ok(Response::new(wire::StartTrialResponse {
            token: signed_in.token.expose().to_owned(),
            account: Some(to_wire(signed_in.account)),
        }))
    }

    async fn claim_trial(
        &self,
        request: Request<wire::ClaimTrialRequest>,
    ) -> Reply<wire::ClaimTrialResponse> {
        let address = address(&request);
        let checked = self.route.as_caller(request, |services, caller, message| {
            let session = caller.session()?;
            Ok((session, read(services, session.account())?, message))
        });
        let (session, account, message) = checked.await?.into_inner();
        let (username, password) = self.newcomer(&message.username, &message.password)?;
        let claim = move |services: &Services| {
            services
                .accounts
                .claim_trial(&session, &username, &password)
        };
        let claimed = match account.username {
            // A repeat proves a password, so it is no cheaper a way to guess one.
            Some(name) => self.proving(address, &name, claim).await,
            None => {
                self.throttle.count_sign_up(address)?;
                self.hashing(move |services| Ok(claim(services)?)).await
            }
        };
        let account = claimed.map_err(|refusal| match refusal.is(ErrorReason::BadCredentials) {
            true => Error::NotATrial.into(),
            false => refusal,
        })?;
        Ok(Response::new(wire::ClaimTrialResponse {
            account: Some(to_wire(account)),
        }))
    }
}

/// Refuses a trial what only a claimed Account may do.
pub(crate) fn refuse_trial(
    accounts: &Accounts,
    id: AccountId,
    action: &str,
) -> Result<(), Refusal> {
    if accounts.is_trial(id)? {
        let message = format_args!("a trial cannot {action}; ClaimTrial first");
        return Err(Refusal::new(ErrorReason::NotAllowed, message));
    }
    Ok(())
}

pub(crate) fn address<T>(request: &Request<T>) -> IpAddr {
    let client = request.extensions().get::<ClientAddress>();
    client.map_or(Ipv4Addr::UNSPECIFIED.into(), |client| client.0)
}

fn password(field: &str, text: &str) -> Result<Password, Refusal> {
    text.parse()
        .map_err(|why| Refusal::invalid_field(field, why))
}

fn read(services: &Services, id: AccountId) -> Result<Account, Refusal> {
    Ok(services.accounts.account(id)?.ok_or(Error::NoSession)?)
}

fn username(services: &Services, id: AccountId) -> Result<String, Refusal> {
    Ok(read(services, id)?.username.ok_or(Error::NoPassword)?)
}

fn to_wire(account: Account) -> wire::Account {
    wire::Account {
        id: account.id.to_string(),
        username: account.username.unwrap_or_default(),
        subject: account.subject.unwrap_or_default(),
        trial: account.trial,
    }
}
