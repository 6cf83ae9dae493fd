/* Loads the background picture whenever its name or its file changes. */
#include "app/workbench/render/backdrop.h"

#include "app/workbench/model/dependent_keys.h"
#include "app/workbench/model/figures.h"
#include "app/workbench/model/scene_json.h"
#include "support/protect.h"

#define MAX_SIDE 4096 /* every renderer has textures of this size */

mf_status backdrop_update(backdrop *b, const document *d, mf_error *error)
{
    const json_t *json = json_object_get(d->root, "background");
    const json_t *area = json_object_get(json, "area");
    const json_t *opacity = json_object_get(json, "opacity");
    const char *name = json_string_value(json_object_get(json, "file"));
    point corner = point_of_json(area);
    b->opacity = opacity ? (float)json_number_value(opacity) : 0.5F;
    b->area = area ? (box){corner.x, corner.y, (float)json_number_value(json_array_get(area, 2)),
                           (float)json_number_value(json_array_get(area, 3))}
                   : (box){0, 0, d->sim->settings.size[0], d->sim->settings.size[1]};

    mf_text beside = name ? mf_path_beside(mf_scene_path(d->own), name) : (mf_text){0};
    fixed_string path = formatted("%s", beside.bytes ? beside.bytes : "");
    mf_text_free(&beside);
    mf_file_stamp stamp = mf_stamp_of(path.text);
    if (strcmp(path.text, b->path.text) == 0 && mf_same_stamp(stamp, b->stamp))
        return MF_OK;
    b->path = path;
    b->stamp = stamp;
    image_free(&b->image);
    if (!name)
        return MF_OK;
    mf_protect_file(path.text);
    return image_load(&b->image, path.text, MAX_SIDE, error);
}

mf_status backdrop_choose(document *d, const char *path, mf_error *error)
{
    MF_TRY(document_require(d, error));
    image chosen = {0};
    MF_TRY(image_load(&chosen, path, MAX_SIDE, error));
    const float size[] = {(float)chosen.surface->w, (float)chosen.surface->h};
    image_free(&chosen);
    float scale = camera_fitting(size, point_of(d->sim->settings.size)).zoom;
    edit e = edit_begin(d, error);
    edit_set_file(&e, &(json_pointer){"/background/file"}, path);
    const json_pointer area = {"/background/area"};
    if (!pointer_get(e.root, &area))
        edit_set(&e, &area, json_of_box((point){0, 0}, (point){size[0] * scale, size[1] * scale}));
    return edit_commit(&e);
}

void backdrop_draw(backdrop *b, const view *v)
{
    point corner = camera_to_window(v->camera, (point){b->area.x, b->area.y});
    box area = {corner.x, corner.y, b->area.width * v->camera.zoom,
                b->area.height * v->camera.zoom};
    image_draw(&b->image, v->canvas, area, view_visible_box(v), b->opacity);
}
