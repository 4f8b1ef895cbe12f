//! The report's pictures of a changed frame: whole, with each cluster of changes ringed, then close up.

use std::fmt::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::difference::Cluster;
use crate::Picture;

/// Pixels that a close-up shows around its cluster, both sides together.
const SURROUNDINGS: usize = 24;
/// Any wider close-up would be hardly larger than the picture.
const WIDEST_CLOSE_UP: usize = 200;
/// The close-ups after these are folded away.
const CLOSE_UPS_ON_SHOW: usize = 4;

/// `id` sets these pictures apart from the page's others.
pub(super) fn write(
    html: &mut String,
    id: usize,
    pictures: &[(&str, Vec<u8>)],
    clusters: &[Cluster],
) -> fmt::Result {
    *html += "<div class=row>";
    for (role, png) in pictures {
        write!(
            html,
            "<figure><figcaption>{role}</figcaption>\
             <svg viewBox='0 0 256 240' role=img aria-label='{role}'>\
             <image id={role}-{id} width=256 height=240 href='data:image/png;base64,{}' />",
            BASE64_STANDARD.encode(png)
        )?;
        for (number, cluster) in (1..).zip(clusters) {
            ring(html, cluster, number)?;
        }
        *html += "</svg></figure>\n";
    }
    *html += "</div>";
    for (index, cluster) in clusters.iter().enumerate() {
        if index == CLOSE_UPS_ON_SHOW {
            write!(
                html,
                "<details><summary>{} more</summary>",
                clusters.len() - index
            )?;
        }
        write!(
            html,
            "<h4>{}: {cluster}</h4><div class='row close'>",
            index + 1
        )?;
        for (role, _) in pictures {
            close_up(html, role, id, cluster)?;
        }
        *html += "</div>";
    }
    if clusters.len() > CLOSE_UPS_ON_SHOW {
        *html += "</details>";
    }
    Ok(())
}

/// A dark line under a bright one shows on any picture.
fn ring(html: &mut String, cluster: &Cluster, number: usize) -> fmt::Result {
    let (x, y) = (cluster.left as i32 - 5, cluster.top as i32 - 5);
    let (width, height) = (cluster.width() + 10, cluster.height() + 10);
    for class in ["under", "ring"] {
        write!(
            html,
            "<rect class={class} x={x} y={y} width={width} height={height} rx=6 />"
        )?;
    }
    let beside = if x < 16 { x + width as i32 + 7 } else { x - 7 };
    write!(
        html,
        "<text x={} y={}>{number}</text>",
        beside.min(248),
        (y + 8).clamp(10, 238)
    )
}

fn close_up(html: &mut String, role: &str, id: usize, cluster: &Cluster) -> fmt::Result {
    let (width, height) = (cluster.width(), cluster.height());
    let side = width.max(height) + SURROUNDINGS;
    if side > WIDEST_CLOSE_UP {
        return Ok(());
    }
    let corner = |centre: usize, end: usize| centre.saturating_sub(side / 2).min(end - side);
    writeln!(
        html,
        "<figure><figcaption>{role}</figcaption>\
         <svg viewBox='{} {} {side} {side}' role=img aria-label='{role}, close up'>\
         <use href=#{role}-{id} /><rect class=ring x={} y={} width={} height={} /></svg></figure>",
        corner(cluster.left + width / 2, Picture::WIDTH),
        corner(cluster.top + height / 2, Picture::HEIGHT),
        cluster.left as f32 - 0.5,
        cluster.top as f32 - 0.5,
        width + 1,
        height + 1,
    )
}
