//! Stock by location.

/// The units that a row of `{stock}` has sold lately: as reported, or else as far as its quantity has fallen.
/// Its one parameter is the start of that period. A row that left its report before then has sold nothing since.
pub const RECENT_SALES: &str =
    "IF(stock.changed_at > ?, COALESCE(sold, fell), IF(stock.present, COALESCE(sold, 0), 0))";
