//! The characters of the standard fonts that every PDF reader has, with their PostScript names.
//!
//! They cover the Latin alphabets of Europe. A glyph is known by its place in one list, which
//! starts with ASCII in order from the space.

use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// The names of ASCII from the space to the tilde.
const ASCII: &str = "space exclam quotedbl numbersign dollar percent ampersand quotesingle \
    parenleft parenright asterisk plus comma hyphen period slash \
    zero one two three four five six seven eight nine colon semicolon less equal greater question \
    at A B C D E F G H I J K L M N O P Q R S T U V W X Y Z \
    bracketleft backslash bracketright asciicircum underscore \
    grave a b c d e f g h i j k l m n o p q r s t u v w x y z braceleft bar braceright asciitilde";

/// Each character is followed by its name.
const OTHERS: &str = "ÆAE æae ŒOE œoe ØOslash øoslash ŁLslash łlslash ĐDcroat đdcroat ÐEth ðeth \
    ÞThorn þthorn ßgermandbls ıdotlessi ªordfeminine ºordmasculine µmu ƒflorin \
    ‘quoteleft ’quoteright ‚quotesinglbase “quotedblleft ”quotedblright „quotedblbase \
    «guillemotleft »guillemotright ‹guilsinglleft ›guilsinglright ¡exclamdown ¿questiondown \
    –endash —emdash …ellipsis •bullet ·periodcentered †dagger ‡daggerdbl §section ¶paragraph \
    ¦brokenbar ´acute €Euro £sterling ¥yen ¢cent ¤currency ©copyright ®registered ™trademark \
    °degree ±plusminus −minus ×multiply ÷divide ¬logicalnot ‰perthousand \
    ¹onesuperior ²twosuperior ³threesuperior ¼onequarter ½onehalf ¾threequarters";

/// An accent's name, its combining character, the letters that take it, and those letters with it.
/// Such a glyph is named after its letter and its accent, as `eacute` is.
const ACCENTS: [(&str, char, &str, &str); 14] = [
    ("grave", '\u{300}', "AEIOUaeiou", "ÀÈÌÒÙàèìòù"),
    (
        "acute",
        '\u{301}',
        "ACEILNORSUYZaceilnorsuyz",
        "ÁĆÉÍĹŃÓŔŚÚÝŹáćéíĺńóŕśúýź",
    ),
    ("circumflex", '\u{302}', "AEIOUaeiou", "ÂÊÎÔÛâêîôû"),
    ("tilde", '\u{303}', "ANOano", "ÃÑÕãñõ"),
    ("macron", '\u{304}', "AEIOUaeiou", "ĀĒĪŌŪāēīōū"),
    ("breve", '\u{306}', "AGag", "ĂĞăğ"),
    ("dotaccent", '\u{307}', "EIZez", "ĖİŻėż"),
    ("dieresis", '\u{308}', "AEIOUYaeiouy", "ÄËÏÖÜŸäëïöüÿ"),
    ("ring", '\u{30a}', "AUau", "ÅŮåů"),
    ("hungarumlaut", '\u{30b}', "OUou", "ŐŰőű"),
    (
        "caron",
        '\u{30c}',
        "CDELNRSTZcdelnrstz",
        "ČĎĚĽŇŘŠŤŽčďěľňřšťž",
    ),
    ("commaaccent", '\u{326}', "GKLNRSTgklnrst", "ĢĶĻŅŖȘȚģķļņŗșț"),
    ("cedilla", '\u{327}', "CScs", "ÇŞçş"),
    ("ogonek", '\u{328}', "AEIUaeiu", "ĄĘĮŲąęįų"),
];

pub(super) struct Glyph {
    pub character: char,
    pub name: String,
}

pub(super) static GLYPHS: LazyLock<Vec<Glyph>> = LazyLock::new(list);

static PLACES: LazyLock<FxHashMap<char, usize>> = LazyLock::new(|| {
    let characters = GLYPHS.iter().map(|glyph| glyph.character);
    characters.zip(0..).collect()
});

fn list() -> Vec<Glyph> {
    let mut glyphs = Vec::new();
    let mut add = |character, name| glyphs.push(Glyph { character, name });
    for (character, name) in (' '..='~').zip(ASCII.split_whitespace()) {
        add(character, name.to_owned());
    }
    for entry in OTHERS.split_whitespace() {
        let mut characters = entry.chars();
        let character = characters.next().expect("a word is not empty");
        add(character, characters.collect());
    }
    for (accent, _, letters, accented) in ACCENTS {
        for (letter, character) in letters.chars().zip(accented.chars()) {
            add(character, format!("{letter}{accent}"));
        }
    }
    glyphs
}

/// The place of a character in [`GLYPHS`].
pub(super) fn place(character: char) -> Option<usize> {
    PLACES.get(&character).copied()
}

/// The characters to draw for a text. Any blank or control character is a space, and an accent that
/// follows its letter, as in text from a Mac's file names, is joined to it.
pub(super) fn characters(text: &str) -> Vec<char> {
    let mut characters = Vec::new();
    for character in text.chars() {
        if character.is_whitespace() || character.is_control() {
            characters.push(' ');
        } else if let Some(last) = characters.last_mut()
            && let Some(joined) = with_accent(*last, character)
        {
            *last = joined;
        } else {
            characters.push(character);
        }
    }
    characters
}

fn with_accent(letter: char, combining: char) -> Option<char> {
    let (_, _, letters, accented) = ACCENTS.iter().find(|accent| accent.1 == combining)?;
    accented.chars().nth(letters.find(letter)?)
}
