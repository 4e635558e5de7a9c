//! What the shop files a product under.
