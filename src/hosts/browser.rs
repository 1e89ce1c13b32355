//! The program in a browser's worker. `web/src/site` brings it the pages' requests.

use std::sync::{Arc, Mutex, PoisonError};

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::{Request, header};
use futures_util::FutureExt;
use serde::Deserialize;
use tower::ServiceExt;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use super::routes;
use crate::app::errand::{Errand, Job};
use crate::app::{App, Error, Host, Watcher};
use crate::lab::Progress;
use crate::model::rules::HouseRules;

#[wasm_bindgen(raw_module = "#errands")]
extern "C" {
    /// Has another worker call [`run_errand`].
    fn send(errand: &str);
    /// From that worker. Says whether to go on.
    fn report(played: f64) -> bool;
    /// Tells the page how far the request in hand has got.
    fn advance(done: usize, of: usize);
}

#[derive(Clone, Default)]
struct Browser {
    /// The latest that was sent.
    job: Arc<Mutex<Arc<Job>>>,
}

impl Browser {
    fn job(&self) -> Arc<Job> {
        self.job.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Host for Browser {
    fn entropy(&self) -> u64 {
        (js_sys::Math::random() * 2_f64.powi(53)) as u64
    }

    fn send(&self, errand: Errand, job: Arc<Job>) -> Result<(), Error> {
        send(&serde_json::to_string(&errand).map_err(Error::failed)?);
        *self.job.lock().unwrap_or_else(PoisonError::into_inner) = job;
        Ok(())
    }

    fn watcher(&self) -> Watcher {
        advance
    }
}

#[wasm_bindgen]
pub struct Program {
    router: Router,
    host: Browser,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    pub status: u16,
    pub content_type: Option<String>,
    pub disposition: Option<String>,
    pub body: Vec<u8>,
}

#[wasm_bindgen]
impl Program {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        let host = Browser::default();
        let (app, _) = App::open(host.clone(), None, HouseRules(None))?;
        Ok(Self { router: routes::router(app, None), host })
    }

    /// A request with a body is a POST.
    pub fn answer(&self, address: &str, body: Option<Vec<u8>>) -> Result<Answer, JsError> {
        let request = if body.is_some() { Request::post(address) } else { Request::get(address) };
        let request = request
            .header(header::CONTENT_TYPE, "application/json")
            .body(Body::from(body.unwrap_or_default()))?;
        let answer = async {
            let Ok(response) = self.router.clone().oneshot(request).await;
            let text = |name| Some(response.headers().get(name)?.to_str().ok()?.to_owned());
            Ok(Answer {
                status: response.status().as_u16(),
                content_type: text(header::CONTENT_TYPE),
                disposition: text(header::CONTENT_DISPOSITION),
                body: to_bytes(response.into_body(), usize::MAX).await?.into(),
            })
        };
        answer.now_or_never().ok_or_else(|| JsError::new("A route waited for something."))?
    }

    /// Notes how far the errand has got, and says whether it is still wanted.
    pub fn hear(&self, played: f64) -> bool {
        let job = self.host.job();
        job.progress.set_played(played as u64);
        !job.progress.is_cancelled()
    }

    /// With what [`run_errand`] returned, unless its worker failed.
    pub fn finish(&self, results: Option<String>) {
        self.host.job().results.get_or_init(|| serde_json::from_str(&results?).ok());
    }
}

#[wasm_bindgen]
pub fn run_errand(errand: &str) -> Option<String> {
    let progress = Progress::watched_by(|progress| {
        if !report(progress.played() as f64) {
            progress.cancel();
        }
    });
    let errand: serde_json::Value = serde_json::from_str(errand).ok()?;
    serde_json::to_string(&Errand::deserialize(&errand).ok()?.run(&progress)?).ok()
}
