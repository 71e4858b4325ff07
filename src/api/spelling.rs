//! Options in messages, which each program spells in its own way.

/// The text with each mention of an option spelt by `spell`, which gets its name and any value.
///
/// The library's messages say ``option `size` `` or ``option `from=clockwise` ``.
///
/// ```
/// let keyword = |name: &str, value: Option<&str>| format!("{name}={}", value.unwrap_or("..."));
/// let hint = ziggusat::api::spell_options("say which with option `size=4`", keyword);
/// assert_eq!(hint, "say which with size=4");
/// ```
pub fn spell_options(text: &str, spell: impl Fn(&str, Option<&str>) -> String) -> String {
    let mut spelt = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once("option `")
        && let Some((mention, after)) = after.split_once('`')
    {
        spelt.push_str(before);
        spelt.push_str(&match mention.split_once('=') {
            Some((name, value)) => spell(name, Some(value)),
            None => spell(mention, None),
        });
        rest = after;
    }
    spelt + rest
}
