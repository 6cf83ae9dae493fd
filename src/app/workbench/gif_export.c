/* Steps through the range, one tick for each frame of the window. */
#include "app/workbench/gif_export.h"

#include <inttypes.h>

void gif_export_cancel(gif_export *x)
{
    gif_recorder_discard(x->gif);
    x->gif = NULL;
}

mf_status gif_export_begin(gif_export *x, frontend *f, simulation *sim, uint64_t first,
                           uint64_t last, mf_error *error)
{
    uint64_t earliest = history_earliest(&sim->history, sim->world);
    if (first == last)
        return MF_FAIL(error, MF_ERROR_INVALID,
                       "run the scene first, or drag on the timeline with Shift to mark a range");
    if (first < earliest)
        return MF_FAIL(error, MF_ERROR_LIMIT,
                       "the window remembers the run only from tick %" PRIu64
                       "; restart it, or mark a later range",
                       earliest);
    MF_TRY(sim_seek(sim, first, error));
    *x = (gif_export){NULL, first, last};
    return frontend_begin_gif(f, &x->gif, error);
}

static mf_status take_frame(const gif_export *x, frontend *f, const view *v, mf_error *error)
{
    picture *frame = &f->window.frame;
    canvas_flush(v->canvas);
    MF_TRY(window_read(&f->window, error));
    box world = view_visible_box(v);
    float pixels = (float)frame->width / v->canvas->size.x;
    picture_crop(frame, (size_t)ceilf(world.x * pixels), (size_t)ceilf(world.y * pixels),
                 (size_t)fmaxf(world.width * pixels - 1, 1),
                 (size_t)fmaxf(world.height * pixels - 1, 1));
    return gif_recorder_add(x->gif, frame, 1 / (double)v->sim->settings.tick_rate, error);
}

static mf_status advance(gif_export *x, frontend *f, const view *v, mf_error *news, mf_error *error)
{
    uint64_t tick = mf_world_tick(v->sim->world);
    if (tick >= x->first)
        MF_TRY(take_frame(x, f, v, error));
    if (tick < x->last && !run_is_over(&v->sim->run)) {
        mf_error_write(news, MF_OK, "making the GIF: tick %" PRIu64 " of %" PRIu64 "; Esc cancels",
                       tick, x->last);
        return sim_step(v->sim, error);
    }
    MF_TRY(frontend_write_gif(f, x->gif, news, error));
    gif_export_cancel(x);
    return MF_OK;
}

mf_status gif_export_advance(gif_export *x, frontend *f, const view *v, mf_error *news,
                             mf_error *error)
{
    mf_status status = advance(x, f, v, news, error);
    if (status != MF_OK) {
        f->failure = *error;
        gif_export_cancel(x);
    }
    return status;
}
