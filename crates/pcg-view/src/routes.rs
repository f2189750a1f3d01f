//! The requests that the page makes. Each runs on a worker, so a slow one holds up no other.

use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use pcg_api::limits::MAX_REQUEST_BYTES;
use pcg_api::{Cancel, Code, Error};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::asks::{self, of_json};
use crate::draft::Draft;
use crate::jobs::Jobs;
use crate::workspace::Workspace;
use crate::{adoption, guard, page};

type Answer = Result<asks::Answer, Error>;
type Job = fn(&Shared, &Message, &Cancel) -> Answer;

struct Shared {
    workspace: Arc<Workspace>,
    jobs: Jobs,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Message {
    draft: Draft,
    request: Value,
    /// The name under which `/status` gives this request's progress.
    job: Option<String>,
    /// A save is refused unless the files are still at this revision.
    revision: Option<u64>,
}

pub fn router(workspace: Arc<Workspace>, port: u16) -> Router {
    Router::new()
        .route("/api", job(ask))
        .route("/status", job(status))
        .route("/files", job(|it, _, _| Ok(of_json(&it.workspace.read()?))))
        .route("/pack", job(pack))
        .route("/report", job(report))
        .route("/save/pack", job(save_pack))
        .route("/save/world", job(save_world))
        .fallback(get(page::file))
        .layer(from_fn_with_state(port, guard::guard))
        .with_state(Arc::new(Shared { workspace, jobs: Jobs::default() }))
}

fn ask(shared: &Shared, message: &Message, cancel: &Cancel) -> Answer {
    cancel.check()?;
    let session = shared.workspace.snapshot().session(&message.draft)?;
    asks::answer(&session, &message.request, cancel)
}

fn status(shared: &Shared, _: &Message, _: &Cancel) -> Answer {
    let mut status = shared.workspace.status();
    status["jobs"] = json!(shared.jobs.progress());
    Ok(of_json(&status))
}

fn pack(shared: &Shared, message: &Message, _: &Cancel) -> Answer {
    Ok(of_json(&json!({ "text": shared.workspace.snapshot().pack_text(&message.draft)? })))
}

fn report(shared: &Shared, message: &Message, _: &Cancel) -> Answer {
    Ok(of_json(&adoption::report(&shared.workspace.snapshot(), &message.draft)?))
}

fn save_pack(shared: &Shared, message: &Message, _: &Cancel) -> Answer {
    Ok(of_json(&shared.workspace.save_pack(&message.draft, message.revision)?))
}

fn save_world(shared: &Shared, message: &Message, _: &Cancel) -> Answer {
    Ok(of_json(&shared.workspace.save_world(&message.draft, message.revision)?))
}

fn reply((media_type, bytes): asks::Answer) -> Response {
    ([(CONTENT_TYPE, media_type)], bytes).into_response()
}

/// The server drops a request's future when its connection closes, and this then stops the work.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

fn job(job: Job) -> MethodRouter<Arc<Shared>> {
    post(move |State(shared): State<Arc<Shared>>, body: Body| async move {
        run(job, shared, body).await.unwrap_or_else(|error| {
            let status = match error.code() {
                Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
                Code::NotFound => StatusCode::NOT_FOUND,
                _ => StatusCode::BAD_REQUEST,
            };
            (status, reply(of_json(&json!(error)))).into_response()
        })
    })
}

async fn run(job: Job, shared: Arc<Shared>, body: Body) -> Result<Response, Error> {
    let bytes = axum::body::to_bytes(body, MAX_REQUEST_BYTES).await.map_err(|_| {
        Error::new(Code::TooLarge, format!("the limit of a request is {MAX_REQUEST_BYTES} bytes"))
    })?;
    let message: Message = serde_json::from_slice(&bytes)
        .map_err(|error| Error::new(Code::BadRequest, format!("bad request: {error}")))?;
    let guard = CancelOnDrop(Cancel::new());
    let cancel = guard.0.clone();
    let work = move || {
        let answer = || job(&shared, &message, &cancel).map(reply);
        shared.jobs.run(message.job.as_deref(), &cancel, answer)
    };
    let outcome = tokio::task::spawn_blocking(work).await;
    outcome.unwrap_or_else(|panic| {
        Ok((StatusCode::INTERNAL_SERVER_ERROR, format!("a bug in pcg: {panic}")).into_response())
    })
}
