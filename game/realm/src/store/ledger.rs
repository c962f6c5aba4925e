//! One connection to either kind of database, for a thread that may wait.
//!
//! Statements are `&'static str`, so a stranger's text can only ever be a parameter.

use std::fs::{self, File};
use std::path::{self, PathBuf};
use std::time::Duration;

use sqlx::any::{AnyArguments, AnyRow};
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::postgres::PgConnectOptions;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AnyConnection, Arguments, ConnectOptions, Connection, FromRow, SqlSafeStr};
use tokio::runtime::Runtime;

use crate::Error;

/// In order. A database remembers which it has had.
const MIGRATIONS: [(&str, &str); 1] = [("realm", include_str!("../../migrations/0001_realm.sql"))];
/// For a statement, after which the database counts as away.
const PATIENCE: Duration = Duration::from_secs(3);
const MIGRATION_PATIENCE: Duration = Duration::from_secs(60);

/// What differs between the two.
struct Dialect {
    setup: &'static str,
    begin: &'static str,
    clock: &'static str,
}

const SQLITE: Dialect = Dialect {
    setup: "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON",
    begin: "BEGIN IMMEDIATE",
    clock: "SELECT CAST(unixepoch('subsec') * 1000 AS INTEGER)",
};
/// A server that is frozen halfway through a transaction must not keep its locks.
const POSTGRES: Dialect = Dialect {
    setup: "SET client_min_messages = warning; SET idle_in_transaction_session_timeout = '3s'",
    begin: "BEGIN",
    clock: "SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint",
};

pub(crate) type Sql<T> = sqlx::Result<T>;

/// Where a database is.
#[derive(Clone)]
pub(crate) enum Location {
    File(PathBuf),
    Postgres(String),
}

impl Location {
    pub fn of(given: &str) -> Result<Self, Error> {
        let refusal = |place: &str, problem: String| Error::Database { place: place.into(), problem };
        match given.split_once("://").map(|(scheme, rest)| (scheme.to_lowercase(), rest)) {
            Some((scheme, rest)) if scheme == "postgres" || scheme == "postgresql" => {
                let url = format!("{scheme}://{rest}");
                let parsed = url.parse::<PgConnectOptions>();
                parsed.map(|_| Self::Postgres(url)).map_err(|error| refusal("a postgres:// URL", error.to_string()))
            }
            Some((scheme, _)) => Err(refusal(
                &format!("{scheme:.32}://"),
                "give the path of an SQLite file, or a postgres:// URL".into(),
            )),
            None => path::absolute(given).map(Self::File).map_err(|error| refusal(given, error.to_string())),
        }
    }

    pub fn error(&self, problem: impl ToString) -> Error {
        let named = |it: PgConnectOptions| {
            format!("{} on {}:{}", it.get_database().unwrap_or(it.get_username()), it.get_host(), it.get_port())
        };
        let place = match self {
            Self::File(path) => path.display().to_string(),
            Self::Postgres(url) => url.parse().map(named).unwrap_or_default(),
        };
        Error::Database { place, problem: problem.to_string() }
    }

    /// A file serves one server, for as long as that keeps the result.
    pub fn lock(&self) -> Result<Option<File>, Error> {
        let Self::File(path) = self else { return Ok(None) };
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        let file = made.and_then(|()| File::create(path.with_added_extension("lock"))).map_err(|it| self.error(it))?;
        // It holds the passwords' hashes. SQLite gives its journal the same permissions.
        #[cfg(unix)]
        drop(std::os::unix::fs::OpenOptionsExt::mode(File::options().write(true).create_new(true), 0o600).open(path));
        let taken = |_| self.error("another server is using it; only PostgreSQL can be shared");
        file.try_lock().map(|()| Some(file)).map_err(taken)
    }
}

/// A parameter of a statement.
pub(crate) trait Parameter {
    fn add_to(&self, arguments: &mut AnyArguments) -> Result<(), sqlx::error::BoxDynError>;
}

impl<T: Clone + for<'a> sqlx::Encode<'a, sqlx::Any> + sqlx::Type<sqlx::Any>> Parameter for T {
    fn add_to(&self, arguments: &mut AnyArguments) -> Result<(), sqlx::error::BoxDynError> {
        arguments.add(self.clone())
    }
}

pub(crate) struct Ledger {
    pub location: Location,
    /// The database's clock, when the transaction began.
    pub now_ms: i64,
    /// The id of the server whose transaction it is.
    pub server: String,
    connection: Option<AnyConnection>,
    pub runtime: Runtime,
}

impl Ledger {
    /// Makes the database if there is none, and brings its schema up to date.
    pub fn open(location: Location) -> Result<Self, Error> {
        sqlx::any::install_default_drivers();
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        let runtime = runtime.worker_threads(1).thread_name("database").enable_all().build();
        let runtime = runtime.map_err(|error| location.error(error))?;
        let mut ledger = Self { location, now_ms: 0, server: String::new(), connection: None, runtime };
        ledger.migrate().map_err(|error| match error {
            sqlx::Error::Migrate(error) if matches!(*error, MigrateError::VersionMissing(_)) => {
                ledger.location.error("a later version of Sconce has written it")
            }
            other => ledger.location.error(other),
        })?;
        Ok(ledger)
    }

    fn migrate(&mut self) -> Sql<()> {
        let migrations = MIGRATIONS.into_iter().zip(1..).map(|((name, sql), version)| {
            Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
        });
        let migrator = Migrator::with_migrations(migrations.collect());
        self.connect()?;
        self.wait(MIGRATION_PATIENCE, async |connection| Ok(migrator.run(connection).await?))
    }

    /// All of `work` happens, or none of it. After an error in the very commit, either may have.
    pub fn transact<T>(&mut self, work: impl FnOnce(&mut Self) -> Sql<T>) -> Sql<T> {
        let attempt = || {
            self.connect()?;
            self.script(self.dialect().begin)?;
            (self.now_ms,) = self.row(self.dialect().clock, &[])?.ok_or(sqlx::Error::RowNotFound)?;
            let outcome = work(self)?;
            self.script("COMMIT").map(|()| outcome)
        };
        // Closing it rolls back, whatever state a time-out has left it in.
        attempt().inspect_err(|_| self.connection = None)
    }

    /// Returns whether it changed any row.
    pub fn run(&mut self, sql: &'static str, parameters: &[&dyn Parameter]) -> Sql<bool> {
        let query = sqlx::query_with(sql, arguments(parameters)?);
        Ok(self.wait(PATIENCE, async |connection| query.execute(connection).await)?.rows_affected() > 0)
    }

    pub fn rows<T>(&mut self, sql: &'static str, parameters: &[&dyn Parameter]) -> Sql<Vec<T>>
    where
        T: for<'a> FromRow<'a, AnyRow> + Send + Unpin,
    {
        let query = sqlx::query_as_with(sql, arguments(parameters)?);
        self.wait(PATIENCE, async |connection| query.fetch_all(connection).await)
    }

    pub fn row<T>(&mut self, sql: &'static str, parameters: &[&dyn Parameter]) -> Sql<Option<T>>
    where
        T: for<'a> FromRow<'a, AnyRow> + Send + Unpin,
    {
        Ok(self.rows(sql, parameters)?.into_iter().next())
    }

    fn dialect(&self) -> &'static Dialect {
        if matches!(self.location, Location::File(_)) { &SQLITE } else { &POSTGRES }
    }

    fn connect(&mut self) -> Sql<()> {
        if self.connection.is_some() {
            return Ok(());
        }
        let url = match &self.location {
            Location::File(path) => {
                SqliteConnectOptions::new().filename(path).create_if_missing(true).to_url_lossy().into()
            }
            Location::Postgres(url) => url.clone(),
        };
        self.connection = Some(self.runtime.block_on(within(PATIENCE, AnyConnection::connect(&url)))?);
        self.script(self.dialect().setup)
    }

    fn script(&mut self, sql: &'static str) -> Sql<()> {
        self.wait(PATIENCE, async |connection| sqlx::raw_sql(sql).execute(connection).await).map(drop)
    }

    fn wait<T>(&mut self, patience: Duration, act: impl AsyncFnOnce(&mut AnyConnection) -> Sql<T>) -> Sql<T> {
        let connection = self.connection.as_mut().ok_or(sqlx::Error::PoolClosed)?;
        self.runtime.block_on(within(patience, act(connection)))
    }
}

impl Drop for Ledger {
    /// SQLite then folds its journal into the file.
    fn drop(&mut self) {
        if let Some(connection) = self.connection.take() {
            drop(self.runtime.block_on(within(PATIENCE, connection.close())));
        }
    }
}

async fn within<T>(patience: Duration, work: impl Future<Output = Sql<T>>) -> Sql<T> {
    tokio::time::timeout(patience, work).await.map_err(std::io::Error::from)?
}

fn arguments(parameters: &[&dyn Parameter]) -> Sql<AnyArguments> {
    let mut arguments = AnyArguments::default();
    parameters.iter().try_for_each(|it| it.add_to(&mut arguments)).map_err(sqlx::Error::Encode)?;
    Ok(arguments)
}
