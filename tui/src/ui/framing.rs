//! Fitting the camera to the screen.

use mobstep_core::internals::{Axis, BlockBox, BlockPos, Camera, View};
use ratatui::layout::Rect;

use super::viewport::Viewport;

/// A view at least this high shows a small map doubled.
const MIN_HEIGHT_FOR_ZOOM: u16 = 24;
/// What is drawn smaller than this is only an outline, which no user has asked for.
const MIN_FIRST_ZOOM: i32 = -4;

fn viewport(camera: &Camera, frame: Rect, axes: [Axis; 2], slice: BlockPos) -> Viewport {
    let centre = if camera.view == View::Overview { camera.fitted.0 } else { camera.centre };
    Viewport::new(frame, axes, centre, slice, camera.scale())
        .through_all(camera.view != View::Slice)
}

pub fn top_viewport(camera: &Camera, frame: Rect) -> Viewport {
    viewport(camera, frame, [Axis::X, Axis::Z], camera.cursor)
}

pub fn side_viewport(camera: &Camera, frame: Option<Rect>) -> Option<Viewport> {
    let across = if camera.view == View::Overview { Axis::X } else { camera.side? };
    Some(viewport(camera, frame?, [across, Axis::Y], camera.focus))
}

/// The largest scale at which all of a box is in each view.
fn fit(camera: &mut Camera, bounds: BlockBox, top: Rect, side: Option<Rect>) {
    const MAX_SCALE: f64 = 2.0;
    // Twice, since the width of a ruler depends on the scale.
    for _ in 0..2 {
        let viewports = [Some(top_viewport(camera, top)), side_viewport(camera, side)];
        let scales = viewports.into_iter().flatten().flat_map(|viewport| {
            [0, 1].map(|index| {
                viewport.span()[index] * viewport.scale
                    / f64::from(bounds.size()[[viewport.across, viewport.down][index]] + 2)
            })
        });
        let scale = scales.fold(MAX_SCALE, f64::min).max(2f64.powi(2 * *Camera::ZOOMS.start()));
        camera.fitted = (bounds.middle(), if scale >= 1.0 { scale.floor() } else { scale });
    }
}

/// Moves the view if it must. It moves in jumps, since every pan redraws the whole map.
pub fn frame(camera: &mut Camera, bounds: Option<BlockBox>, top: Rect, side: Option<Rect>) {
    let bounds = bounds.unwrap_or(BlockBox::of(camera.focus));
    if camera.view == View::Overview {
        return fit(camera, bounds, top, side);
    }
    if camera.zoom.is_none() {
        let ([wide, deep], size) = (top_viewport(camera, top).span(), bounds.size());
        let fitting =
            (wide / f64::from(size.x)).min(deep / f64::from(size.z)).log2().floor() as i32;
        let least = if camera.opens_wide { MIN_FIRST_ZOOM } else { 0 };
        camera.zoom = Some(fitting.clamp(least, i32::from(top.height >= MIN_HEIGHT_FOR_ZOOM)));
    }
    let viewports = [Some(top_viewport(camera, top)), side_viewport(camera, side)];
    for axis in Axis::ALL {
        let spans = viewports
            .iter()
            .flatten()
            .flat_map(|viewport| [viewport.across, viewport.down].into_iter().zip(viewport.span()));
        let Some(span) = spans.filter(|pair| pair.0 == axis).map(|pair| pair.1 as i32).min() else {
            continue;
        };
        let whole = bounds.union(BlockBox::of(camera.focus));
        if whole.size()[axis] <= span - i32::from(whole.size()[axis] % 2 == 0) {
            camera.centre[axis] = whole.middle()[axis];
        } else if (camera.focus[axis] - camera.centre[axis]).abs() > (span - 1) / 2 - span / 8 {
            camera.centre[axis] = camera.focus[axis];
        }
    }
    if !top_viewport(camera, top).cells().contains(camera.cursor) {
        camera.cursor = camera.focus;
    }
}
