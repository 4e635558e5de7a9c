use serde::Serialize;

/// Something that needs the owner.
pub struct Problem {
    pub about: About,
    pub text: String,
}

/// What a screen goes by, to offer the remedy.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum About {
    Feed,
    Shop,
    Floor,
    Quarantine,
    Hooks,
    Pause,
    Purchases,
    DealerList,
    StoreLicence,
    States,
    Unknowns,
}

impl About {
    pub fn says(self, text: impl Into<String>) -> Problem {
        Problem { about: self, text: text.into() }
    }
}
