//! The gRPC services on the listener.

use std::sync::Arc;

use tactica_proto::v1 as wire;
use tonic::server::NamedService;
use tonic::service::Routes;
use tonic_health::pb::health_server::HealthServer;
use tonic_health::server::{HealthReporter, HealthService};

use crate::contract::descriptors;
use crate::http::upload::SPARE_BYTES;
use crate::quota::Quotas;
use crate::route::Route;
use crate::{Settings, account, placement, runs, sets, training};

pub(crate) struct Router {
    pub(crate) routes: Routes,
    /// The full names of the services in `routes`.
    pub(crate) services: Vec<&'static str>,
}

impl Router {
    pub(crate) fn new(
        route: &Route,
        settings: &Settings,
        health: HealthReporter,
    ) -> Result<Self, tonic_reflection::server::Error> {
        let mut routes = Routes::builder();
        let mut services = Vec::new();
        // The generated servers share these methods, but no trait.
        macro_rules! add {
            ($server:expr) => {
                add!($server, settings.max_message_bytes)
            };
            ($server:expr, $max_bytes:expr) => {{
                let server = $server.max_decoding_message_size($max_bytes);
                services.push(name_of(&server));
                routes.add_service(server);
            }};
        }

        add!(wire::account_service_server::AccountServiceServer::new(
            account::Service::new(route.clone(), settings)
        ));
        add!(wire::placement_service_server::PlacementServiceServer::new(
            placement::Service::new(route.clone())
        ));
        let quotas = Arc::new(Quotas::new(settings.rate_limits));
        add!(wire::training_service_server::TrainingServiceServer::new(
            training::Service(route.clone(), quotas.clone())
        ));
        add!(
            wire::mate_trail_service_server::MateTrailServiceServer::new(crate::trail::Service(
                route.clone()
            ))
        );
        add!(wire::run_service_server::RunServiceServer::new(
            runs::Service(route.clone(), quotas.clone())
        ));
        let sets = sets::Service {
            route: route.clone(),
            quotas,
            max_upload_bytes: settings.max_upload_bytes,
        };
        // Each call's own limit has been held by then.
        let largest = settings.max_upload_bytes.max(settings.max_message_bytes);
        add!(
            wire::set_service_server::SetServiceServer::new(sets),
            largest.saturating_add(SPARE_BYTES)
        );
        add!(wire::coach_service_server::CoachServiceServer::new(
            crate::coach::Service(route.clone())
        ));

        add!(HealthServer::new(HealthService::from_health_reporter(
            health
        )));
        let listed = services.clone();
        let reflection = || {
            let builder = tonic_reflection::server::Builder::configure();
            let builder = descriptors().fold(builder, |it, set| {
                it.register_encoded_file_descriptor_set(set)
            });
            listed
                .iter()
                .fold(builder, |it, name| it.with_service_name(*name))
        };
        add!(reflection().build_v1()?);
        add!(reflection().build_v1alpha()?);
        Ok(Self {
            routes: routes.routes().prepare(),
            services,
        })
    }
}

fn name_of<S: NamedService>(_: &S) -> &'static str {
    S::NAME
}
