//! A solution path or a proof as an HTML page with one board for each step.

use maud::{PreEscaped, html};

use super::board_svg;
use super::page::document;
use crate::figure::Frame;

/// A self-contained page. All text is shown as text.
pub(crate) fn walkthrough(title: &str, intro: &str, frames: &[Frame]) -> String {
    let body = html! {
        header {
            h1 { (title) }
            p.lead.verbatim { (intro) }
        }
        @for (number, frame) in (1..).zip(frames) {
            section.frame id={ "frame-" (number) } {
                div.picture { (PreEscaped(board_svg(&frame.board))) }
                div {
                    h3 { (frame.heading) }
                    p.verbatim { (frame.text) }
                }
            }
        }
    };
    document(title, body)
}
