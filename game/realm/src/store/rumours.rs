//! What servers on one PostgreSQL say to each other. One that is not listening at the time never hears it.

use std::sync::mpsc::Sender;
use std::time::Duration;

use sqlx::postgres::PgListener;

use super::{Ledger, Location, News, Sql};

const CHANNEL: &str = "sconce_realm";
const RETRY: Duration = Duration::from_millis(500);

/// Every server hears it when the transaction commits, this one too.
pub(crate) fn notify(ledger: &mut Ledger, text: &str) -> Sql<()> {
    if matches!(ledger.location, Location::Postgres(_)) {
        ledger.run("SELECT 1 FROM pg_notify($1, $2)", &[&CHANNEL.to_owned(), &text.to_owned()])?;
    }
    Ok(())
}

/// For as long as the ledger lasts.
pub(super) fn listen(ledger: &Ledger, news: Sender<News>) {
    let Location::Postgres(url) = ledger.location.clone() else { return };
    ledger.runtime.spawn(async move {
        while pass_on(&url, &news).await.is_err() {
            tokio::time::sleep(RETRY).await;
        }
    });
}

async fn pass_on(url: &str, news: &Sender<News>) -> Sql<()> {
    let mut listener = PgListener::connect(url).await?;
    listener.listen(CHANNEL).await?;
    while news.send(News::Rumour(listener.recv().await?.payload().into())).is_ok() {}
    Ok(())
}
