use super::Seconds;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Every message names the cause and, where there is one, the remedy.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    /// The caller asked for something that cannot be done.
    #[error("{0}")]
    Input(String),

    /// The database cannot be reached, or refused a statement.
    #[error("database: {0}")]
    Database(String),

    /// Another connection holds what we need. Trying again later is safe.
    #[error("{0}")]
    Busy(String),

    /// A feed arrived, but is unusable as a whole.
    #[error("{0}")]
    BadFeed(String),

    /// No connection to the supplier could be made, so nothing was sent.
    #[error("{0}")]
    Unreachable(String),

    /// The supplier answered with a failure, or stopped answering.
    #[error("{0}")]
    Supplier(String),

    /// The supplier will not let this account in. Repeating the login soon may lock it.
    #[error("{0}")]
    Login(String),

    /// A fault of ours, or of the machine.
    #[error("internal error: {0}")]
    Internal(String),

    /// The supplier asked us to slow down.
    #[error("the supplier is limiting our calls; the next one waits at least {retry_after} s")]
    Throttled { retry_after: Seconds },
}

impl Error {
    /// Whether the supplier certainly did nothing with the request, so that it is safe to send again.
    pub fn means_not_delivered(&self) -> bool {
        matches!(self, Self::Input(_) | Self::Unreachable(_) | Self::Login(_) | Self::Throttled { .. })
    }

    pub fn unopenable(path: &std::path::Path, cause: &std::io::Error) -> Self {
        Self::Input(format!("cannot open {}: {cause}", path.display()))
    }

    pub fn unreadable(cause: impl std::fmt::Display) -> Self {
        Self::BadFeed(format!("the feed cannot be read: {cause}"))
    }
}

/// The start of some outside text, on one line and short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 120;
    let mut chars = text.trim().chars().map(|char| if char.is_control() { ' ' } else { char });
    let mut start: String = chars.by_ref().take(LENGTH).collect();
    if chars.next().is_some() {
        start.push('…');
    }
    start
}
