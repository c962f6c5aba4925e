//! The windows that a server fills, and the names over heads. Lengths are in points.

use epaint::emath::Align2;
use epaint::{Rect, Vec2, vec2};
use glam::DVec3;
use sconce_formats::{Contents, space};
use sconce_scene::Camera;
use sconce_shared::collision::Aabb;
use sconce_shared::{BodyId, Panel};

use super::MARGIN;
use crate::crowd::Other;
use crate::overlay::canvas::Canvas;
use crate::overlay::lettering::Lettering;
use crate::overlay::palette::{ASH, DULL_BRASS, FLAME, IVORY, SOOT, veil};
use crate::visit::Visit;

/// For a gauge, and for a window to read: its width, and the size of its text.
const STYLES: [(f32, f32); 2] = [(170.0, 12.0), (330.0, 13.0)];
const PADDING: f32 = 12.0;
const TITLE_HEIGHT: f32 = 26.0;
const LINE_SPACING: f32 = 1.3;
const GAP: f32 = 8.0;
const NAME_SIZE: f32 = 12.0;
const NAMED_METRES: f32 = 14.0;
const MAX_LABELS: usize = 24;
/// Of the screen's width and height. A name that would be so close to a nearer one's is left out.
const LABEL_ROOM: [f32; 2] = [0.06, 0.03];

/// A name, and where it shows, as shares of the screen's width and height.
pub(crate) type Label = (String, [f32; 2]);

/// Gauges stand in the bottom right corner, and the rest hang from the top one.
pub(super) fn draw(panels: &[Panel], canvas: &mut Canvas) {
    let mut room = canvas.screen.shrink(MARGIN);
    for panel in panels.iter().filter(|it| it.is_gauge).chain(panels.iter().filter(|it| !it.is_gauge)) {
        let (width, size) = STYLES[usize::from(!panel.is_gauge)];
        let footer = canvas.fonts.layout_job(Canvas::paragraph(&panel.footer, size - 1.0, width - 2.0 * PADDING, 4));
        let frame_height =
            2.0 * PADDING + TITLE_HEIGHT + if panel.footer.is_empty() { 0.0 } else { footer.size().y + GAP };
        let fitting = ((room.height() - frame_height) / (size * LINE_SPACING)).floor();
        if fitting < 1.0 {
            continue;
        }
        let rows = &panel.rows[..panel.rows.len().min(fitting as usize)];
        let extent = vec2(width, frame_height + rows.len() as f32 * size * LINE_SPACING);
        let rect =
            if panel.is_gauge { Align2::RIGHT_BOTTOM } else { Align2::RIGHT_TOP }.align_size_within_rect(extent, room);
        room = if panel.is_gauge { room.with_max_y(rect.top() - GAP) } else { room.with_min_y(rect.bottom() + GAP) };

        canvas.fill(rect, veil(SOOT, if panel.is_gauge { 0.55 } else { 0.85 }));
        canvas.frame(rect);
        let inside = rect.shrink(PADDING);
        canvas.letter(
            &format!("{:.28}", panel.title),
            inside.min + Vec2::Y * size,
            Align2::LEFT_BOTTOM,
            Lettering::brass(size - 1.0),
        );
        canvas.fill(canvas.hairline(inside.min + Vec2::Y * (TITLE_HEIGHT - 6.0), inside.width()), DULL_BRASS);
        for (index, row) in rows.iter().enumerate() {
            let is_cut = index + 1 == rows.len() && rows.len() < panel.rows.len();
            let more = [format!("and {} more", panel.rows.len() - index), String::new()];
            let top = inside.top() + TITLE_HEIGHT + index as f32 * size * LINE_SPACING;
            draw_row(if is_cut { &more } else { row }, inside.with_min_y(top), size, canvas);
        }
        canvas.set(footer, inside.left_bottom(), Align2::LEFT_BOTTOM, ASH);
    }
}

fn draw_row([left, right]: &[String; 2], room: Rect, size: f32, canvas: &mut Canvas) {
    let left = canvas.line(left, size, room.width() * if right.is_empty() { 1.0 } else { 0.62 });
    let right = canvas.line(right, size, room.width() - left.size().x - GAP);
    canvas.set(left, room.left_top(), Align2::LEFT_TOP, IVORY);
    canvas.set(right, room.right_top(), Align2::RIGHT_TOP, FLAME);
}

pub(super) fn draw_names(labels: &[Label], canvas: &mut Canvas) {
    for (name, at) in labels {
        canvas.write(name, canvas.screen.lerp_inside(*at), Align2::CENTER_BOTTOM, NAME_SIZE, IVORY);
    }
}

/// In a crowd, those who are near and in plain sight are named.
pub(crate) fn labels(visit: &Visit, camera: &Camera, aspect: f32) -> Vec<Label> {
    let (eye, half_extent) = (space::point_to_game(camera.position).as_dvec3(), camera.fov.half_extent(aspect));
    let others =
        visit.crowd.others.iter().filter(|(_, it)| visit.crowd.near_units.is_some() && !it.figure.pawn.is_dead());
    let label = |(id, other): (&BodyId, &Other)| {
        let above = other.figure.origin + DVec3::Z * (other.figure.pawn.hull().max.z + 6.0);
        let place = camera.rotation.inverse() * (space::point_to_renderer(above.as_vec3()) - camera.position);
        let seen = place.truncate() / (-place.z * half_extent);
        let is_named = (-NAMED_METRES..-0.5).contains(&place.z)
            && seen.abs().max_element() < 1.0
            && visit.solids.sweep(Aabb::cube(0.0), eye, above, Contents::SOLID).normal.is_none();
        let name = &visit.society.members.get(id).filter(|_| is_named)?.name;
        Some((place.z, (name.clone(), [0.5 + seen.x / 2.0, 0.5 - seen.y / 2.0])))
    };
    let (mut all, mut shown) = (Vec::from_iter(others.filter_map(label)), Vec::<Label>::new());
    all.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, (name, at)) in all {
        let is_apart = |(_, other): &Label| (0..2).any(|axis| (at[axis] - other[axis]).abs() > LABEL_ROOM[axis]);
        if shown.len() < MAX_LABELS && shown.iter().all(is_apart) {
            shown.push((name, at));
        }
    }
    shown
}
