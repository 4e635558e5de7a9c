//! A product's own attributes, which are shown on its page and are no taxonomy's.

use std::fmt::Write;

use super::html;

/// The product's `_product_attributes`, in PHP's serial form. The names are ours, and the values a supplier's.
pub fn declaration(attributes: &[(String, String)]) -> Option<String> {
    let mut serial = format!("a:{}:{{", attributes.len());
    for (position, (name, value)) in attributes.iter().enumerate() {
        let [key, name, value] =
            [&html::slug(name), name, &stored(value)].map(|it| format!("s:{}:\"{it}\";", it.len()));
        let _ =
            write!(serial, r#"{key}a:6:{{s:4:"name";{name}s:5:"value";{value}s:8:"position";i:{position};"#);
        serial.push_str(r#"s:10:"is_visible";i:1;s:12:"is_variation";i:0;s:11:"is_taxonomy";i:0;}"#);
    }
    (!attributes.is_empty()).then(|| serial + "}")
}

/// WooCommerce decodes entities as it reads, and then splits at each bar, so escaping alone would not keep it text.
fn stored(value: &str) -> String {
    html::escape(&value.replace('<', "‹").replace('>', "›").replace('|', "/"))
}
